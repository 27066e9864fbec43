# The full study. A file given with --configfile is merged into this one: mappings merge, lists replace.
# docs/reference/configuration.md explains every key.
name: full
mirror: null
seeds: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]
studies: [transfer, partition, eigenspace, halfhop, geometry]

site:
  cache: outputs/cache
  device: auto
  cpu_partition: null
  gpu_partition: null
  gpu_type: null
  account: null
  qos: null
  gres: null
  constraint: null
  extra_flags: null
  gpu_account: null
  gpu_qos: null
  gpu_constraint: null
  gpu_extra_flags: null
  max_threads: 4
  max_memory_mb: 64000
  max_minutes: 1440

held_out: &held_out
  - lastfm_asia
  - euro_road
  - airports_usa
  - email_eu_core
  - amazon_photo
  - polblogs
  - blogcatalog
  - ogbn_arxiv
  - ogbn_proteins
  - ogbn_mag

graphs: {}
datasets: {}

methods:
  leiden_k: {base: leiden, params: {match_k: true}}
  netfm_untrained:
    base: netfm
    params: {untrained: true}
    omit: [communities/zero_shot] # they read no weights
  netfm_ablated:
    base: netfm
    grid: {without: [local, diffusion, spectral, structural, context]}
  halfhop_gcn: &halfhop
    base: gnn_gcn
    params: {halfhop: true}
    tune: {alpha: [0.0, 1.0], p: [0.5, 0.75, 1.0]}
  halfhop_sage: {<<: *halfhop, base: gnn_sage}
  halfhop_gat: {<<: *halfhop, base: gnn_gat}
  spherical_learned: {base: spherical_gnn, params: {learn_curvature: true}}
  hyperbolic_learned: {base: hyperbolic_gnn, params: {learn_curvature: true}}
  euclidean_links:
    base: euclidean_gnn
    params: &link_encoder {layer: sage, width: 64, patience: 50}
    grid: &link_sizes {dimensions: [2, 4, 16, 64]}
  spherical_links: {base: spherical_gnn, params: {<<: *link_encoder, learn_curvature: true}, grid: *link_sizes}
  hyperbolic_links: {base: hyperbolic_gnn, params: {<<: *link_encoder, learn_curvature: true}, grid: *link_sizes}
  attribute_links: {base: euclidean_gnn, params: {<<: *link_encoder, layer: mlp}}

pretrain:
  netfm_sage:
    corpus: [cora, citeseer, pubmed, ppi, facebook_ego, twitch_en, coauthor_cs, com_dblp, power_grid, as733]
    checkpoint: null
    seed: 0
    epochs: 100
    steps_per_epoch: 200
    learning_rate: 0.001
    weight_decay: 0.0001
    width: 256
    whole_graph_limit: 20000
  netfm:
    corpus: [
      pubmed, coauthor_cs, twitch_en, ppi, airports_europe, airports_brazil, texas, wisconsin, cornell, actor,
      chameleon, squirrel_filtered, chameleon_filtered, disease_lp, facebook_ego, ca_grqc, power_grid, as733,
      oregon_1, soc_epinions1, com_dblp, web_notredame,
    ]
    checkpoint: null
    seed: 0
    epochs: 20
    steps_per_epoch: 300
    learning_rate: 0.003
    weight_decay: 0.01
    link_episodes: 1000
    link_largest: 12000
    link_batch: 192
    node_graphs: 850
    node_largest: 12000

transfer:
  datasets: *held_out
  tasks: [node_classification, link_prediction, communities]
  settings: [zero_shot, few_shot, supervised]
  seeds: null
  trials: 16
  trials_on: {ogbn_arxiv: 4, ogbn_proteins: 4, ogbn_mag: 4}
  shots: 10
  attributes: false
  methods:
    - netfm
    - netfm_untrained
    - netfm_ablated
    - netfm_sage
    - random
    - structural
    - svd
    - laplacian
    - node2vec
    - gcn
    - label_propagation
    - resource_allocation
    - personalised_pagerank
    - leiden
    - leiden_k

partition:
  graphs:
    - {dataset: ca_grqc, k: 2}
    - {dataset: oregon_1, k: 5}
    - {dataset: soc_epinions1, k: 10}
    - {dataset: web_notredame, k: 20}
    - {dataset: road_net_ca, k: 50}
  largest_component: true
  goals:
    - {objective: ratio}
    - {objective: normalized}
    - {objective: normalized, balance: 0.03}
  methods: [cut_search, fiedler_kmeans, spectral_kway, metis]

tuning:
  committed: true
  saved: []

eigenspace:
  datasets: [cora, citeseer, pubmed]
  methods:
    [mlp, standardised_mlp, random_projection, eigenspace, propagated_eigenspace, sgc, gnn_gcn, gnn_sage, gnn_gat]
  seeds: null
  trials: 48
  trials_on: {}
  params: {refit: true, epochs: 200, heads: 8}
  tune:
    learning_rate: {low: 0.003, high: 0.2, log: true}
    weight_decay: {low: 0.00001, high: 0.1, log: true}
    dropout: [0.2, 0.5, 0.8]
    input_dropout: [0.0, 0.5]
    scaling: [none, rows]
    ratio: [0.03125, 0.0625, 0.125, 0.25]
    dimensions: [32, 64, 128]
    hops: [2, 4, 8, 16]
    restart: [0.0, 0.1, 0.2]
  sweeps: # GraphSpec's own experiments, with its settings
    original: &original
      methods: [standardised_mlp, gnn_gcn, gnn_sage, gnn_gat]
      tuned: false
      params: {epochs: 500}
    original_epochs: # it picks its epoch on the test nodes; this does so on the validation nodes
      methods: [standardised_mlp, eigenspace, gnn_gcn]
      tune: {epochs: {low: 5, high: 500, log: true}}
    original_sizes:
      <<: *original
      methods: [eigenspace, random_projection]
      vary: {ratio: [0.03125, 0.0625, 0.125, 0.25, 0.5, 1, 2, 4]}
    original_strategies:
      <<: *original
      methods: [eigenspace]
      vary:
        ratio: [1]
        strategy:
          [inverse_eigenvalue, direct_weighting, no_scaling, match_input_std, standardize, sqrt_n, sqrt_eigenvalue]

halfhop:
  datasets: [texas, wisconsin, cornell, actor, chameleon, squirrel, chameleon_filtered, squirrel_filtered]
  methods: [mlp, gnn_gcn, halfhop_gcn, gnn_sage, halfhop_sage, gnn_gat, halfhop_gat]
  seeds: null
  trials: 16
  trials_on: {texas: 40, wisconsin: 40, cornell: 40, squirrel: 8, squirrel_filtered: 8}
  params: {epochs: 300}
  tune:
    learning_rate: {low: 0.01, high: 0.07, log: true}
    weight_decay: {low: 0.00001, high: 0.01, log: true}
    dropout: [0.0, 0.25, 0.5]
    input_dropout: [0.0, 0.5]
    width: [32, 64]
    scaling: [none, rows]
  sweeps:
    depth:
      datasets: [wisconsin, chameleon_filtered]
      methods: [gnn_gcn, halfhop_gcn]
      vary: {layers: [1, 2, 3, 4, 6, 8]}

geometry:
  tasks: [node_classification, link_prediction]
  datasets: [euclidean_task, spherical_task, hyperbolic_task]
  methods: [mlp, gnn_gcn, euclidean_gnn, spherical_gnn, spherical_learned, hyperbolic_gnn, hyperbolic_learned]
  link_datasets: [disease_lp, tree, sphere]
  link_methods: [attribute_links, euclidean_links, spherical_links, hyperbolic_links]
  seeds: null
  trials: 16
  trials_on: {euclidean_task: 5, spherical_task: 5, hyperbolic_task: 5, disease_lp: 4, tree: 4, sphere: 4}
  params: {width: 32, epochs: 300, patience: 100, learning_rate: 0.02, weight_decay: 0.00001, dropout: 0.0}
  tune:
    learning_rate: {low: 0.005, high: 0.08, log: true}
    weight_decay: {low: 0.000001, high: 0.001, log: true}
    dropout: [0.0, 0.2]
  sweeps: {}
