# The `node2vec` package and gensim. The package requires NumPy 1, whose last wheels are for Python 3.12.
name: node2vec
channels:
  - conda-forge
dependencies:
  - python=3.12
  - pip
  - pip:
      - node2vec==0.5.0
