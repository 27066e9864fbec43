import numpy as np
import pytest
import scipy.sparse as sp

from netspectra.spectral import product
from netspectra.spectral.operators import multiply_sparse
from netspectra.spectral.product import TiledMatrix, multiply_csr_into


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize("index_dtype", [np.int32, np.int64])
def test_product_matches_scipy_for_every_width(dtype, index_dtype):
    rng = np.random.default_rng(0)
    matrix = sp.random_array((40, 30), density=0.08, format="csr", rng=rng)
    matrix.indptr, matrix.indices = matrix.indptr.astype(index_dtype), matrix.indices.astype(index_dtype)
    assert not np.diff(matrix.indptr).all()
    for width in range(200):
        block, initial = rng.random((30, width), dtype), rng.random((40, width), dtype)
        out, overwritten = initial.copy(), np.full_like(initial, np.nan)
        multiply_csr_into(out, matrix, block, -0.5)
        multiply_csr_into(overwritten, matrix, block)
        np.testing.assert_allclose(out, matrix @ block - initial / 2, atol=1e-5)
        np.testing.assert_allclose(overwritten, matrix @ block, atol=1e-5)


@pytest.mark.parametrize("min_tile_columns, tile_count", [(7, 4), (100, 1)])
def test_tiled_product_matches_scipy(min_tile_columns, tile_count, monkeypatch):
    monkeypatch.setattr(product, "MIN_TILE_COLUMNS", min_tile_columns)
    monkeypatch.setattr(product, "MIN_TILE_DEGREE", 2)
    rng = np.random.default_rng(0)
    matrix = sp.random_array((40, 31), density=0.4, format="csr", rng=rng)[:, rng.permutation(31)]
    tiled, block, initial = TiledMatrix(matrix), rng.random((31, 5)), rng.random((40, 5))
    tiled.multiply_into(out := initial.copy(), block, -1)
    assert len(tiled._tiles) == tile_count
    np.testing.assert_allclose(out, matrix @ block - initial)
    np.testing.assert_allclose(tiled @ block, matrix @ block)
    with pytest.raises(ValueError, match=r"Incompatible shapes: .*block="):
        tiled @ np.ones((32, 5))


def test_strided_block_is_accepted_and_shape_mismatch_raises():
    matrix, block = sp.eye_array(6, format="csr"), np.arange(36.0).reshape(6, 6)
    assert np.array_equal(multiply_sparse(matrix, block.T[:, ::2]), block.T[:, ::2])
    with pytest.raises(ValueError, match=r"Incompatible shapes: .*block="):
        multiply_sparse(matrix, block[:5])
    with pytest.raises(ValueError, match=r"Incompatible shapes: .*out=\(6, 6\)"):
        multiply_csr_into(np.empty((6, 6)), matrix, block[:5])
