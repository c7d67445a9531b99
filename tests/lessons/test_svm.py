"""Lesson 06: the plain and the fast solver, against hand values, each other and libsvm."""

import pickle

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import datasets
from sklearn.metrics import pairwise
from sklearn.model_selection import cross_val_predict
from sklearn.preprocessing import scale
from sklearn.svm import SVC

from helpers import data, lesson, numerical_gradient, score
from helpers.memory import peak_megabytes

svm = lesson("svm")
seeds = st.integers(0, 10_000)
LIBSVM = {
    "rbf": {"kernel": "rbf"},
    "linear": {"kernel": "linear"},
    "cubic": {"kernel": "poly", "coef0": 1},
}


def blobs(seed=0, m=90, k=3, n=4):
    """Overlapping classes, centred, and 500 new points."""
    rng = np.random.default_rng(seed)
    y, centres = np.arange(m + 500) % k, rng.normal(0, 1.2, (k, n))
    X = centres[y] + rng.normal(size=(len(y), n))
    X -= X[:m].mean(axis=0)
    return X[:m], y[:m], X[m:]


def agreement(first, second, X):
    return np.mean(first.predict(X) == second.predict(X))


@pytest.fixture(scope="module")
def pines():
    scene = data.load_indian_pines()
    return scale(scene.cube.reshape(-1, 200).astype(float)), scene.labels.ravel()


def test_two_points_by_hand():
    X, y = np.array([[-1.0], [1.0]]), np.array([-1, 1])
    K = svm.linear_kernel(X, X)
    run = svm.smo(K, y, C=10)
    assert run.converged and run.b == 0 and (y * run.beta).tolist() == [0.5, 0.5]
    assert svm.dual(K, y, run.beta) == svm.primal(K, y, run.beta, run.b, 10) == 0.5
    model = svm.fit_svm(X, y, C=10, kernel="linear")
    assert model.a.tolist() == [[0, 0.5], [0.5, 0]] and not model.b.any()


def test_kernels_match_scikit_learn():
    A, _, B = blobs()
    assert np.allclose(svm.rbf_kernel(A, B, 0.3), pairwise.rbf_kernel(A, B, 0.3))
    assert np.allclose(svm.rbf_kernel(A + 1e7, B + 1e7, 0.3), pairwise.rbf_kernel(A, B, 0.3))
    assert np.allclose(svm.cubic_kernel(A, B, 0.3), pairwise.polynomial_kernel(A, B, 3, 0.3))


def test_the_residual_is_the_gradient_of_the_dual():
    X, index, _ = blobs(m=8, k=2)
    K, y, beta = svm.rbf_kernel(X, X, 0.5), 2 * index - 1, X[:, 0]
    slopes = numerical_gradient(lambda b: svm.dual(K, y, b), beta)
    assert np.allclose(slopes, y - K @ beta, atol=1e-5)


def test_every_step_is_allowed_raises_the_dual_and_stays_below_the_primal():
    X, index, _ = blobs(m=30, k=2)
    K, y = svm.rbf_kernel(X, X, 0.5), 2 * index - 1
    runs = [svm.smo(K, y, 2, max_steps=steps) for steps in range(25)]
    duals = [svm.dual(K, y, run.beta) for run in runs]
    assert np.all(np.diff(duals) > 0) and not runs[-1].converged
    assert max(duals) < min(svm.primal(K, y, run.beta, run.b, 2) for run in runs)
    for run in runs:
        assert abs(run.beta.sum()) < 1e-12 and np.all(abs(y * run.beta - 1) <= 1 + 1e-12)


@pytest.mark.parametrize("choose", ["worst_pair", "best_pair"])
@pytest.mark.parametrize("C", [0.01, 1, 100])
def test_plain_smo_matches_libsvm(C, choose):
    X, index, new = blobs(m=61, k=2)
    K, y = svm.rbf_kernel(X, X, 0.3), 2 * index - 1
    run = svm.smo(K, y, C, tol=1e-8, choose=getattr(svm, choose))
    theirs = SVC(C=C, gamma=0.3, tol=1e-8).fit(X, y).decision_function(new)
    assert np.allclose(svm.rbf_kernel(new, X, 0.3) @ run.beta + run.b, theirs, atol=1e-4)
    assert svm.primal(K, y, run.beta, run.b, C) == pytest.approx(svm.dual(K, y, run.beta), 1e-5)


@pytest.mark.parametrize("jumps", [False, True])
def test_fast_training_reaches_the_plain_optimum_of_every_pair(jumps):
    X, y, _ = blobs(m=240, k=4, n=3)
    kept = np.argsort(y, kind="stable")[np.r_[0:5, 60:100, 120:230]]  # unequal, so rows are padded
    X, y = X[kept], y[kept]
    a, b, converged = svm.train_together(svm.rbf_kernel(X, X, 0.5), np.bincount(y), 100, jumps)
    assert converged
    for (c, d), (points, plain) in svm.train_pairs(X, y, 100, 0.5, tol=1e-6).items():
        beta, K = np.append(-a[y == c, d], a[y == d, c]), svm.rbf_kernel(points, points, 0.5)
        assert abs(beta.sum()) < 1e-8
        assert np.allclose(K @ beta + b[d, c], K @ plain.beta + plain.b, atol=0.02)


def test_a_jump_meets_walls_and_ends_at_the_optimum_of_the_rest():
    X, index, _ = blobs(m=40, k=2)
    K, y = svm.rbf_kernel(X, X, 0.2), 2.0 * index - 1
    problem = svm.Batch(np.arange(40), y / 2, y - K @ y / 2, *svm.box(y, 1))
    svm.jump(K, problem)
    free = abs(y * problem.beta - 0.5) < 0.5
    assert 2 <= free.sum() < 30 and np.ptp(problem.r[free]) < 1e-5
    assert np.allclose(problem.r, y - K @ problem.beta) and abs(problem.beta.sum()) < 1e-10


@pytest.mark.parametrize("kernel", LIBSVM)
@pytest.mark.parametrize(("k", "C"), [(2, 0.05), (2, 30), (5, 1), (5, 30)])
def test_fit_svm_matches_libsvm(kernel, k, C):
    X, y, new = blobs(m=151, k=k)
    ours = svm.fit_svm(X, y, C, 0.2, kernel)
    assert ours.converged
    assert agreement(ours, SVC(C=C, gamma=0.2, **LIBSVM[kernel]).fit(X, y), new) >= 0.996


def test_a_large_C_on_overlapping_classes_is_not_lost_to_rounding():
    rng = np.random.default_rng(0)
    X = scale(rng.normal(size=(1500, 2)))
    y = X[:, 0] / 2 + rng.normal(size=1500) > 0
    assert agreement(svm.fit_svm(X, y, C=1000), SVC(C=1000).fit(X, y), X) >= 0.998


@pytest.mark.parametrize(("seed", "oa"), [(0, 0.68), (None, 0.42)])
def test_the_assignment(pines, seed, oa):
    X, y = pines
    train, test = data.split_per_class(y, 30, seed, ignore=0)
    assert (len(train), len(test)) == (437, 9812)
    ours = svm.fit_svm(X[train], y[train], C=100, gamma=1 / 200)
    predicted = ours.predict(X[test])
    assert ours.converged and score(y[test], predicted).oa == pytest.approx(oa, abs=0.025)
    theirs = SVC(C=100, gamma=1 / 200).fit(X[train], y[train])
    assert np.mean(predicted == theirs.predict(X[test])) >= 0.998
    plain = svm.vote(svm.train_pairs(X[train], y[train], 100, 1 / 200), X[test], 1 / 200)
    assert np.mean(predicted == plain) >= 0.998


def test_a_tied_vote_goes_to_the_first_class():
    model = svm.fit_svm([[0], [1], [2]], ["a", "b", "c"])
    model.a[:] = 0
    model.b[:] = [[0, 0, 0], [1, 0, 0], [-1, 1, 0]]  # b beats a, c beats b, and a beats c
    assert model.predict([[2]]).tolist() == ["a"]


@given(seeds)
def test_row_order_label_names_units_and_origin_do_not_matter(seed):
    X, y, new = blobs(seed)
    rng = np.random.default_rng(seed)
    order, units = rng.permutation(len(y)), 10.0 ** rng.integers(-9, 10, 4)
    names = np.array(["$x_1$", "<b>", "价格"])
    other = svm.fit_svm((X[order] + 1e9) * units, names[y[order]])
    same = other.predict((new + 1e9) * units) == names[svm.fit_svm(X, y).predict(new)]
    assert other.converged and same.mean() >= 0.99


def test_the_default_is_libsvm_on_standardised_features():
    X, y = datasets.load_breast_cancer(return_X_y=True)
    assert np.mean(svm.fit_svm(X, y).predict(X) == SVC().fit(scale(X), y).predict(scale(X))) > 0.998


def test_constant_columns_are_ignored_by_default():
    X, y, new = blobs()
    padded = svm.fit_svm(np.column_stack([X, np.full(len(X), 0.1)]), y)
    changed = np.column_stack([new, np.full(len(new), 1e6)])
    assert np.mean(padded.predict(changed) == svm.fit_svm(X, y).predict(new)) >= 0.998
    assert svm.fit_svm(np.ones((5, 2)), [1, 2, 2, 2, 1]).predict([[1, 1]]).tolist() == [2]


@pytest.mark.parametrize("gamma", [1e-40, 0.3, 1e40])
def test_a_given_gamma_is_in_the_units_of_the_data(gamma):
    X, y, new = blobs()
    unit = np.sqrt(0.3 / gamma)
    ours = svm.fit_svm((X + 1e9) * unit, y, 10, gamma).predict((new + 1e9) * unit)
    assert np.mean(ours == SVC(C=10, gamma=0.3).fit(X, y).predict(new)) >= 0.996


@pytest.mark.parametrize("apart", [1e2, 1e4, 1e9])
def test_clusters_far_from_each_other(apart):
    X, y, new = blobs()
    X[::2] += apart
    new[::2] += apart

    def exact(A):
        return np.exp(-0.3 * np.sum((A[:, None] - X) ** 2, axis=2))

    theirs = SVC(C=10, kernel="precomputed").fit(exact(X), y).predict(exact(new))
    assert np.mean(svm.fit_svm(X, y, 10, 0.3).predict(new) == theirs) >= 0.996


def test_uint8_faces_with_more_features_than_examples():
    faces = data.load_faces()
    X, first = faces.images[:, ::2, ::2].reshape(400, -1), np.arange(400) % 10 < 5
    before = X.copy()
    model = svm.fit_svm(X[first], faces.people[first])
    assert model.converged and np.mean(model.predict(X[~first]) == faces.people[~first]) > 0.8
    assert np.array_equal(X, before)


@pytest.mark.parametrize("C", [1, 1e4])
def test_repeated_points_with_clashing_labels(C):
    X, y = np.repeat([[0], [1], [2]], 30, axis=0), np.repeat([0, 1, 0], 30)
    model = svm.fit_svm(X, y ^ (np.arange(90) % 5 == 0), C)
    assert model.converged and np.array_equal(model.predict(X), y)


def test_tables_booleans_one_row_a_class_and_pickling():
    table = pd.DataFrame({"a": [True, False, True], "b": [False, True, True]})
    model = pickle.loads(pickle.dumps(svm.fit_svm(table, pd.Series(["z", "x", "y"]))))
    assert model.classes.tolist() == ["x", "y", "z"]
    assert model.predict(table).tolist() == ["z", "x", "y"]


def test_a_linear_kernel_on_raw_features_converges():
    X, y = datasets.load_breast_cancer(return_X_y=True)
    model = svm.fit_svm(X, y, kernel="linear")
    assert model.converged and np.mean(model.predict(X) == y) == pytest.approx(0.963, abs=0.005)


def test_a_hopeless_C_ends_and_says_so():
    X, y, new = blobs(m=40, k=2)
    model = svm.fit_svm(np.vstack([X, X]), np.append(y, 1 - y), C=1e18)
    assert not model.converged and set(model.predict(new)) <= {0, 1}
    model = svm.fit_svm(X[:, :1], np.arange(40) // 20, C=1e11, kernel="linear")
    assert np.isfinite(model.a).all()


@pytest.mark.parametrize("sizes", [[1500] + [3] * 40, [2] * 300])
def test_memory_with_unequal_or_many_classes(sizes):
    y = np.repeat(np.arange(len(sizes)), sizes)
    X = np.random.default_rng(0).normal(size=(len(y), 5))
    assert peak_megabytes(lambda: svm.fit_svm(X, y).predict(X[:200])) < 40


def test_the_limit_comes_before_the_kernel():
    X, y = np.arange(20_001.0), np.arange(20_001) % 2

    def refused():
        with pytest.raises(ValueError, match="limit of 20,000 examples"):
            svm.fit_svm(X, y)

    assert peak_megabytes(refused) < 5


@pytest.mark.parametrize(
    ("X", "y", "options", "cause"),
    [
        ([[0], [np.nan]], [0, 1], {}, "NaN"),
        ([[0], [1]], [1, 1], {}, "single class"),
        ([], [], {}, "empty"),
        ([[0], [1]], [0, 1, 0], {}, "different lengths"),
        ([[0], [1]], [0, 1], {"C": 0}, "C must be"),
        ([[0], [1]], [0, 1], {"C": np.inf}, "C must be"),
        ([[0], [1]], [0, 1], {"gamma": -1}, "gamma must be"),
        ([[0], [1]], [0, 1], {"kernel": "poly"}, "no kernel 'poly'"),
        (np.arange(1001), np.arange(1001), {}, "1,000 classes"),
    ],
)
def test_bad_input_is_named(X, y, options, cause):
    with pytest.raises(ValueError, match=cause):
        svm.fit_svm(X, y, **options)


def test_the_wrong_width_at_predict_is_named():
    with pytest.raises(ValueError, match="fitted on 4"):
        svm.fit_svm(*blobs()[:2]).predict([[1, 2]])


def test_cross_validation_matches_scikit_learn_and_finds_the_best():
    X, y, _ = blobs()
    C, gamma, table = svm.grid_search(X, y, [1, 10], [300, 0.1, 30])
    theirs = cross_val_predict(SVC(C=C, gamma=gamma), X, y, cv=data.folds(y))
    assert gamma == 0.1 and table.max() == pytest.approx(np.mean(theirs == y))


@pytest.mark.parametrize(
    ("X", "y", "share"),
    [
        ([[0], [9]], ["a", "b"], 0),
        ([[0], [1], [2], [3], [50]], [7, 7, 7, 7, 3], 4 / 5),
        ([[0], [1], [9], [10], [50]], [0, 0, 1, 1, 2], 4 / 5),
    ],
)
def test_cross_validation_counts_a_class_of_one_as_a_mistake(X, y, share):
    assert svm.cross_validate(X, y, C=100, gamma=0.1) == share


def test_cross_validation_takes_a_table_and_names_bad_input():
    X, y, _ = blobs()
    rows = np.arange(len(y))[::-1]
    table, names = pd.DataFrame(X, rows), pd.Series(np.array(["a", "b", "c"])[y], rows)
    assert svm.cross_validate(table, names, 1) == svm.cross_validate(X, y, 1)
    with pytest.raises(ValueError, match="single class"):
        svm.cross_validate(X, 0 * y, 1)
    with pytest.raises(ValueError, match="different lengths"):
        svm.cross_validate(X, y[1:], 1)
