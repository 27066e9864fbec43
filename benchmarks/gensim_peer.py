"""Train gensim's skip-gram on saved walks, in the environment of envs/node2vec.yaml.

Called as `python gensim_peer.py DIRECTORY OPTIONS_JSON`. Prints the wall and CPU seconds of the training.
"""

import json
import sys
import time
from pathlib import Path

import numpy as np
from gensim.models import Word2Vec

directory, options = Path(sys.argv[1]), json.loads(sys.argv[2])
walks = np.load(directory / "walks.npy")
wall_start, cpu_start = time.perf_counter(), time.process_time()
model = Word2Vec(walks.tolist(), sg=1, min_count=1, epochs=1, **options)
print(time.perf_counter() - wall_start, time.process_time() - cpu_start)
np.savez(directory / "vectors.npz", nodes=model.wv.index_to_key, vectors=model.wv.vectors)
