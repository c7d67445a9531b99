import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import ndimage
from sklearn.decomposition import PCA

from benchmarks.scene import large_scene, peer
from helpers import data, lesson
from helpers.memory import peak_megabytes

spatial = lesson("spatial_context")
seeds = st.integers(0, 10_000)


@pytest.fixture(scope="module")
def pines():
    return data.load_indian_pines()


def farm(seed=0, field=12, bands=30, noise=0.5, per_class=10, shape=(36, 60)):
    """A synthetic cube of square fields, its labels, which have gaps, and a training map."""
    rng = np.random.default_rng(seed)
    plan = rng.permutation(shape[0] * shape[1] // field**2) % 4
    index = plan.reshape(shape[0] // field, -1).repeat(field, 0).repeat(field, 1)
    cube = rng.normal(size=(4, bands))[index] + noise * rng.normal(size=(*shape, bands))
    labels = np.array([2, 5, 11, 300])[index]
    return cube, labels, spatial.draw_training(labels, seed, per_class)


def mean_oa(scene, method, draws, gap=0):
    shares = []
    for draw in draws:
        test = (scene.labels > 0) & (ndimage.distance_transform_edt(draw == 0) > gap)
        shares.append(np.mean(method(draw)[test] == scene.labels[test]))
    return np.mean(shares)


def test_ten_random_draws_reach_the_target(pines):
    draws = [spatial.draw_training(pines.labels, seed) for seed in range(10)]
    assert {np.count_nonzero(draw) for draw in draws} == {437}
    assert mean_oa(pines, lambda draw: spatial.map_scene(pines.cube, draw), draws) > 0.965


def test_the_assignments_baselines(pines):
    draws = [spatial.draw_training(pines.labels, seed) for seed in range(3)]
    window = spatial.window_mean(pines.cube, 9)
    for method, expected in [
        (lambda draw: spatial.classify(pines.cube, draw), 0.68),
        (lambda draw: spatial.classify(window, draw), 0.86),
        (lambda draw: spatial.nearest_training(draw)[0], 0.90),
    ]:
        assert mean_oa(pines, method, draws) == pytest.approx(expected, abs=0.02)


def test_blocks_with_a_gap_take_the_score_apart(pines):
    draws = [spatial.draw_in_blocks(pines.labels, 15, seed) for seed in range(2)]
    assert 0.3 < mean_oa(pines, lambda draw: spatial.map_scene(pines.cube, draw), draws, 3) < 0.65


def test_blocks_keep_the_budget_and_one_block_is_scan_order(pines):
    random = spatial.draw_training(pines.labels, 0)
    for block in (1, 15, 145):
        draw = spatial.draw_in_blocks(pines.labels, block, 0)
        assert np.array_equal(np.bincount(draw.ravel()), np.bincount(random.ravel()))
        assert np.array_equal(draw[draw > 0], pines.labels[draw > 0])
    first, _ = data.split_per_class(pines.labels, 30, None, ignore=0)
    assert np.array_equal(np.flatnonzero(draw), first)


def test_half_of_the_blocks_train_and_the_others_test(pines):
    draw, test = spatial.draw_in_half(pines.labels, 15, 0)
    block = np.ravel_multi_index(tuple(np.indices(draw.shape) // 15), (10, 10))
    assert not set(block[draw > 0]) & set(block[test])
    assert np.array_equal(draw[draw > 0], pines.labels[draw > 0]) and pines.labels[test].all()
    pool = np.bincount(pines.labels[~test], minlength=17)
    assert np.array_equal(np.bincount(draw.ravel(), minlength=17)[1:], pool[1:].clip(max=30))


@given(seeds)
def test_visited_fields_agree_with_scipy(seed):
    labels = np.random.default_rng(seed).integers(0, 3, (9, 14))
    draw = spatial.draw_training(labels, seed, 3)
    expected = [ndimage.binary_propagation(draw == c, mask=labels == c) for c in (1, 2)]
    assert np.array_equal(spatial.visited_fields(labels, draw), np.any(expected, axis=0))


def test_the_map_agrees_with_scikit_learns_pca_and_svc(pines):
    draw = spatial.draw_training(pines.labels, 0)
    assert np.mean(spatial.map_scene(pines.cube, draw) == peer(pines.cube, draw)) > 0.98


def test_salinas(samples):
    folder = samples / "scenes"
    scene = data.read_scene(folder / "SalinasA_corrected.mat", folder / "SalinasA_gt.mat")
    draws = [spatial.draw_training(scene.labels, seed) for seed in range(3)]
    assert mean_oa(scene, lambda draw: spatial.map_scene(scene.cube, draw), draws) > 0.98


@given(seeds, st.sampled_from([1, 3, 9, 31]))
def test_window_mean_agrees_with_scipy(seed, size):
    image = np.random.default_rng(seed).integers(0, 256, (7, 12, 2), np.uint8)
    total, count = (
        ndimage.uniform_filter(each, (size, size, 1), mode="constant")
        for each in (image.astype(float), np.ones(image.shape))
    )
    assert spatial.window_mean(image, size) == pytest.approx(total / count)


@given(seeds)
def test_sweep_is_the_weighted_mean_of_the_derivation(seed):
    rng = np.random.default_rng(seed)
    x, w = rng.normal(size=8), rng.random(7)

    def one_way(x, w):
        own = np.append(1, 1 - w)
        return np.array(
            [sum(own[j] * w[j:i].prod() * x[j] for j in range(i + 1)) for i in range(8)]
        )

    assert spatial.sweep(x, w) == pytest.approx(one_way(one_way(x, w)[::-1], w[::-1])[::-1])


def test_the_filter_removes_noise_and_keeps_edges_in_both_directions():
    truth = np.zeros((30, 44, 3))
    truth[12:, 20:] = 1
    image = truth + np.random.default_rng(0).normal(0, 0.02, truth.shape)
    error = spatial.edge_filter(image, spatial.jumps(image), 5) - truth
    assert error.std() < 0.004 and np.abs(error).max() < 0.03


def test_components_agree_with_scikit_learn_and_skip_repeated_features():
    rng = np.random.default_rng(0)
    image = rng.normal(size=(20, 30, 5)) @ rng.normal(size=(5, 5)) + 7
    ours, h = spatial.principal_components(image, 3)
    pca = PCA(3, whiten=True)
    theirs = pca.fit_transform(image.reshape(600, 5)) * np.sqrt(600 / 599)
    assert np.abs(ours.reshape(600, 3)) == pytest.approx(np.abs(theirs), abs=1e-5)
    assert h == pytest.approx(pca.explained_variance_ * 599 / 600)
    assert spatial.principal_components(np.dstack([image, image]))[0].shape == (20, 30, 5)


@given(seeds)
def test_nearest_training_agrees_with_scipy(seed):
    draw = spatial.draw_training(np.random.default_rng(seed).integers(0, 4, (9, 14)), seed, 2)
    nearest, distance = spatial.nearest_training(draw)
    assert distance == pytest.approx(ndimage.distance_transform_edt(draw == 0))
    for label in (1, 2, 3):
        to_class = ndimage.distance_transform_edt(draw != label)
        assert to_class[nearest == label] == pytest.approx(distance[nearest == label])


@pytest.mark.parametrize(
    ("kind", "least"),
    [
        ({}, 0.99),
        ({"noise": 0}, 1),
        ({"noise": 2.5}, 0.85),
        ({"bands": 3, "noise": 0.2}, 0.95),
        ({"bands": 1, "noise": 0.01}, 0.95),
        ({"per_class": 1}, 0.95),
        ({"per_class": 2}, 0.95),
        ({"per_class": 300}, 0.99),
        ({"field": 1}, 0.99),
        ({"field": 3}, 0.99),
        ({"field": 1, "shape": (1, 200)}, 0.99),
        ({"field": 1, "shape": (200, 1)}, 0.99),
    ],
    ids=str,
)
def test_other_scenes(kind, least):
    cube, labels, draw = farm(**kind)
    assert np.mean(spatial.map_scene(cube, draw) == labels) >= least


@pytest.mark.parametrize("classes", [(2, 5), (2, 5, 11, 300)])
def test_a_class_with_one_training_pixel_is_found(classes):
    cube, labels, draw = farm()
    draw[(draw == 5) | ~np.isin(draw, classes)] = 0
    draw[tuple(np.argwhere(ndimage.binary_erosion(labels == 5, iterations=3))[0])] = 5
    assert np.mean(spatial.map_scene(cube, draw)[labels == 5] == 5) > 0.7


@pytest.mark.parametrize(
    "change",
    [
        lambda cube: cube * 1e-9,
        lambda cube: cube * -1e9,
        lambda cube: cube + 1e9,
        lambda cube: cube.astype(np.float16),
        lambda cube: (128 + 20 * cube).astype(np.uint8),
        lambda cube: (5000 * cube).astype(np.int16),
        lambda cube: cube > 0,
        lambda cube: np.dstack([cube, np.zeros_like(cube), np.full_like(cube, 0.1)]),
        lambda cube: np.dstack([cube[:, :, :8]] * 2),
        np.asfortranarray,
        np.ndarray.tolist,
    ],
)
def test_raw_cubes_are_mapped_and_never_changed(change):
    cube, labels, draw = farm(noise=0.3)
    cube, draw = change(cube), draw.astype(float)
    before = np.array(cube), draw.copy()
    predicted = spatial.map_scene(cube, draw)
    assert predicted.dtype.kind == "i" and np.mean(predicted == labels) > 0.98
    assert np.array_equal(cube, before[0]) and np.array_equal(draw, before[1])
    assert draw.flags.writeable and np.asarray(cube).flags.writeable


def test_a_blank_cube_and_a_tiny_one_still_get_a_map():
    assert np.isin(spatial.map_scene(np.ones((36, 60, 4)), farm()[2]), [2, 5, 11, 300]).all()
    assert spatial.map_scene([[[0], [1]]], [[4, 9]]).tolist() == [[4, 9]]


@settings(max_examples=5)
@given(seeds)
def test_units_and_class_numbers_do_not_matter(seed):
    cube, _, draw = farm(seed, noise=1.5)
    renamed = spatial.map_scene(1000 * cube - 50, 3 * draw)
    assert np.mean(renamed == 3 * spatial.map_scene(cube, draw)) > 0.995


def spoilt(array, value):
    array = array.astype(float)
    array[3, 4] = value
    return array


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda c, t: (c[:, :, 0], t), r"\(height, width, bands\)"),
        (lambda c, t: (c[:, :, :0], t), "empty"),
        (lambda c, t: (c, t.T), r"shape \(60, 36\)"),
        (lambda c, t: (c.T, t), "last axis"),
        (lambda c, t: (spoilt(c, np.nan), t), "NaN.* row 3, column 4, band 0"),
        (lambda c, t: (spoilt(c, -np.inf).astype("f4"), t), "infinite.* row 3"),
        (lambda c, t: (np.ma.masked_less(c, 0), t), "masked"),
        (lambda c, t: (c * 1j, t), "real numbers"),
        (lambda c, t: (c, t.astype(str)), "training_map must hold real numbers"),
        (lambda c, t: (c, spoilt(t, -1)), "holds -1"),
        (lambda c, t: (c, spoilt(t, 1.5)), "holds 1.5"),
        (lambda c, t: (c, spoilt(t, np.nan)), "holds nan"),
        (lambda c, t: (c, 0 * t), "no training pixel"),
        (lambda c, t: (c, t * (t == 5)), "single class, 5"),
    ],
)
def test_bad_input_is_named(change, cause):
    cube, _, draw = farm()
    with pytest.raises(ValueError, match=cause):
        spatial.map_scene(*change(cube, draw))


def test_a_large_scene_needs_less_memory_than_its_cube_in_float64(pines):
    scene = large_scene(pines)
    draw = spatial.draw_training(scene.labels, 0)
    assert peak_megabytes(lambda: spatial.map_scene(scene.cube, draw)) < 8e-6 * scene.cube.size
