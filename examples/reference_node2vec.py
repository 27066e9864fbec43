"""The `node2vec` package as a method. It runs in the environment of envs/node2vec.yaml.

Usage: `python reference_node2vec.py embed INPUT_DIRECTORY OUTPUT_PATH`. It takes the built-in node2vec's
parameters.
"""

import csv
import json
import os
import sys
from pathlib import Path

import networkx as nx
from node2vec import Node2Vec

PARAMS = {"dimensions": 128, "walks": 10, "length": 80, "window": 10, "p": 1.0, "q": 1.0}

_, verb, input_directory, output_path = sys.argv
task = json.loads(Path(input_directory, "task.json").read_text(encoding="utf-8"))
params, thread_count = PARAMS | task["params"], int(os.environ.get("OMP_NUM_THREADS", os.cpu_count()))


def read_rows(file_name):
    """Return the rows of a CSV file in `input_directory`, as dictionaries."""
    with Path(input_directory, file_name).open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


graph = nx.Graph()
graph.add_nodes_from(row["node"] for row in read_rows("nodes.csv"))
graph.add_weighted_edges_from(
    (row["source"], row["target"], float(row["weight"])) for row in read_rows("edges.csv")
)
walks = Node2Vec(
    graph,
    params["dimensions"],
    walk_length=params["length"],
    num_walks=params["walks"],
    p=params["p"],
    q=params["q"],
    workers=thread_count,
    quiet=True,
    seed=task["seed"],
)
# One epoch, as in the paper. gensim's default is five.
vectors = walks.fit(window=params["window"], min_count=1, epochs=1, seed=task["seed"]).wv

with Path(output_path).open("w", newline="", encoding="utf-8") as file:
    writer = csv.writer(file)
    writer.writerow(["node", *range(params["dimensions"])])
    writer.writerows([node, *vectors[node]] for node in graph)
