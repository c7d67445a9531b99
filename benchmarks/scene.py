"""`map_scene`: its accuracy over ten draws, and its time and memory beside scikit-learn."""

import os
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np
from sklearn.decomposition import PCA
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from benchmarks.measure import duration, print_table, side_by_side
from helpers import data, lesson, score
from helpers.memory import peak_megabytes

spatial = lesson("spatial_context")
DRAWS = 10


def real_scenes() -> dict[str, data.Scene]:
    scenes = {"Indian Pines": data.load_indian_pines()}
    folder = Path(os.environ.get("WORKBOOK_SAMPLES", ""), "scenes")
    paths = folder / "SalinasA_corrected.mat", folder / "SalinasA_gt.mat"
    if all(path.is_file() for path in paths):
        scenes["Salinas-A"] = data.read_scene(*paths)
    return scenes


def large_scene(small: data.Scene) -> data.Scene:
    """A scene mirrored out to the size of Pavia University. It serves for time and memory only."""
    grow = [(0, 610 - small.cube.shape[0]), (0, 340 - small.cube.shape[1])]
    cube = np.pad(small.cube[:, :, :103], [*grow, (0, 0)], "symmetric")
    return data.Scene(cube, np.pad(small.labels, grow, "symmetric"))


def without_the_choice(cube: np.ndarray, training_map: np.ndarray) -> np.ndarray:
    """`map_scene` on its whitened image, with no cross-validation: the same job as the peer's."""
    image, _ = spatial.principal_components(spatial.stack_scales(spatial.group_bands(cube)))
    return spatial.classify(image, training_map)


def peer(cube: np.ndarray, training_map: np.ndarray) -> np.ndarray:
    """The lesson's filters, then scikit-learn's PCA and SVC with the same settings."""
    pixels = spatial.stack_scales(spatial.group_bands(cube)).reshape(training_map.size, -1)
    X = PCA(30, whiten=True, svd_solver="covariance_eigh", copy=False).fit_transform(pixels)
    y = training_map.ravel()
    model = make_pipeline(StandardScaler(), SVC(C=spatial.C, gamma="auto"))
    return model.fit(X[y > 0], y[y > 0]).predict(X).reshape(training_map.shape)


def accuracy_rows(name: str, scene: data.Scene) -> Iterator[list[str]]:
    methods: dict[str, Callable[[np.ndarray], np.ndarray]] = {
        "`map_scene`": partial(spatial.map_scene, scene.cube),
        "filters, PCA and SVC": partial(peer, scene.cube),
        "spectrum alone": partial(spatial.classify, scene.cube),
        "position alone": lambda draw: spatial.nearest_training(draw)[0],
    }
    splits = {
        "random": (partial(spatial.draw_training, scene.labels), 0),
        "blocks of 15, gap 3": (partial(spatial.draw_in_blocks, scene.labels, 15), 3),
    }
    for split, (make, gap) in splits.items():
        draws = [make(seed) for seed in range(DRAWS)]
        tests = [(scene.labels > 0) & (spatial.nearest_training(d)[1] > gap) for d in draws]
        for method, job in methods.items():
            pairs = zip(draws, tests, strict=True)
            results = [score(scene.labels[test], job(draw)[test]) for draw, test in pairs]
            oa, aa, kappa = np.transpose([[each.oa, each.aa, each.kappa] for each in results])
            spread = f"{oa.mean():.1%} ± {oa.std(ddof=1):.1%}"
            judged = (name, split, method) == ("Indian Pines", "random", "`map_scene`")
            target = "95%, aim 97%" if judged else ""
            yield [name, split, method, spread, f"{aa.mean():.1%}", f"{kappa.mean():.3f}", target]


def speed_rows(name: str, scene: data.Scene) -> Iterator[list[str]]:
    training_map = spatial.draw_training(scene.labels, 0)
    methods = {
        "`map_scene`": spatial.map_scene,
        "the same, without its cross-validation": without_the_choice,
        "filters, PCA and SVC": peer,
    }
    jobs = [partial(method, scene.cube, training_map) for method in methods.values()]
    times = side_by_side(*jobs)
    for method, job, time in zip(methods, jobs, times, strict=True):
        ratio, peak = times[-1] / time, peak_megabytes(job)
        yield [name, method, duration(time), f"{ratio:.1f}×", f"{peak:.0f} MB"]


def main() -> None:
    scenes = real_scenes()
    print_table(
        ["Scene", "Split", "Method", f"OA over {DRAWS} draws", "AA", "κ", "Target"],
        (row for name, scene in scenes.items() for row in accuracy_rows(name, scene)),
    )
    scenes["610 × 340 × 103, mirrored"] = large_scene(scenes["Indian Pines"])
    print_table(
        ["Scene", "Method", "Time", "Speed against the peer", "Peak memory"],
        (row for name, scene in scenes.items() for row in speed_rows(name, scene)),
    )


if __name__ == "__main__":
    main()
