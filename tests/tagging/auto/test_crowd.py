import numpy as np

from tagging.auto.crowd import Crowd


def two_clusters(size):
    rng = np.random.default_rng(0)
    side = np.arange(size) % 2 * 2 - 1
    vectors = side[:, None] * rng.normal(size=200) + rng.normal(size=(size, 200))
    return side, vectors.astype(np.float32), (side + rng.normal(0, 1.5, size))[:, None]


def test_smoothing_evens_out_noise_within_a_cluster():
    side, vectors, noisy = two_clusters(300)
    smoothed = Crowd(vectors, np.arange(0, 300, 3)).smooth(noisy)
    assert np.mean(np.sign(noisy[:, 0]) == side) < 0.8 < 0.95 < np.mean(np.sign(smoothed[:, 0]) == side)


def test_a_row_that_is_no_teacher_changes_no_other():
    _, vectors, noisy = two_clusters(5000)
    teachers = np.arange(50)
    few, all_ = Crowd(vectors[:60], teachers).smooth(noisy[:60]), Crowd(vectors, teachers).smooth(noisy)
    assert np.allclose(few, all_[:60], atol=1e-4)
