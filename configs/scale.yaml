# Generated graphs the size of ogbn-mag and ogbn-proteins, through every method of the transfer study.
# docs/results/scale.md has the measurements. Add configs/scale_tenth.yaml for a tenth of each size.
name: scale
seeds: [0]
studies: [transfer]

site:
  max_memory_mb: 16000

datasets:
  like_mag:
    loader: netspectra.data.formats.generated:load
    options: {generator: planted_partition, nodes: 736000, classes: 349, degree: 14.9, mixing: 0.5, skew: 1}
    nodes: 736000
    edges: 5445274
    classes: 349
    credit: generated
  like_proteins:
    loader: netspectra.data.formats.generated:load
    options: {generator: overlapping_communities, nodes: 132000, classes: 112, degree: 615, mixing: 0.8}
    nodes: 132000
    edges: 40097651
    classes: 112
    multilabel: true
    credit: generated

# Counts of steps, walks and epochs are low: they change a job's time, and not its memory.
pretrain:
  netfm_sage:
    corpus: [planted_dense, planted_sparse, power_law, small_world]
    epochs: 1
    steps_per_epoch: 20

methods:
  short_node2vec: {base: node2vec, params: {walks: 1, length: 20}}
  short_gcn: {base: gcn, params: {epochs: 2}}
  short_propagation: {base: label_propagation, params: {steps: 2}}
  short_pagerank: {base: personalised_pagerank, params: {steps: 2}}

transfer:
  datasets: [like_mag, like_proteins]
  trials: 0
  methods:
    - netfm_released
    - netfm_sage
    - random
    - structural
    - svd
    - laplacian
    - short_node2vec
    - short_gcn
    - short_propagation
    - resource_allocation
    - short_pagerank
    - leiden
    - leiden_k
