# Offline, in minutes: generated graphs, and real ones that come with NetworkX and scikit-learn.
name: demo
seeds: [0, 1, 2]

pretrain:
  netfm_sage:
    corpus: &corpus [karate, les_miserables, planted_dense, planted_sparse, power_law, small_world]
    epochs: 5
    steps_per_epoch: 40
    width: 64
  netfm:
    corpus: *corpus
    epochs: 2
    steps_per_epoch: 100
    link_episodes: 24
    link_largest: 300
    link_batch: 64
    node_graphs: 8
    node_largest: 300

methods:
  quick_node2vec: {base: node2vec, params: {dimensions: 64, length: 30}}
  small_gcn: {base: gcn, params: {width: 32, epochs: 60}}
  euclidean_links: &plane {grid: {dimensions: [2]}}
  hyperbolic_links: *plane

transfer:
  datasets: [digits, overlapping_communities]
  trials: 2
  methods:
    - netfm
    - netfm_sage
    - svd
    - quick_node2vec
    - small_gcn
    - label_propagation
    - resource_allocation
    - personalised_pagerank
    - leiden

partition:
  graphs: [{dataset: road_grid, k: 4}]
  goals: [{objective: ratio}]

eigenspace:
  datasets: [digits]
  methods: [eigenspace, propagated_eigenspace, gnn_gcn]
  trials: 12
  params: {epochs: 100}
  sweeps: {original: null, original_epochs: null, original_sizes: null, original_strategies: null}

halfhop:
  datasets: [digits]
  methods: [gnn_gcn, halfhop_gcn]
  trials: 6
  params: {epochs: 60}
  sweeps: {depth: null}

geometry:
  datasets: [spherical_task]
  methods: [euclidean_gnn, spherical_gnn, hyperbolic_gnn]
  link_datasets: [tree]
  link_methods: [euclidean_links, hyperbolic_links]
  trials: 4
  trials_on: null
  params: {epochs: 60}
