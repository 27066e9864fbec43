"""Graphs, labels and attributes on which the node classifier is pretrained."""
