format: 2
searches:
- name: digits node_classification eigenspace
  digest: 64f772a449c2
  settings:
    0: {learning_rate: 0.011, weight_decay: 5.7e-05, dropout: 0.8, input_dropout: 0.0, ratio: 0.25, split_digest: 005431b595a1}
    1: {learning_rate: 0.071, weight_decay: 3.6e-05, dropout: 0.8, input_dropout: 0.0, ratio: 0.25, split_digest: cf09bb6f5ee7}
    2: {learning_rate: 0.019, weight_decay: 1.3e-05, dropout: 0.2, input_dropout: 0.0, ratio: 0.25, split_digest: 00786a6111b9}
- name: digits node_classification propagated_eigenspace
  digest: bac4d11a9fdb
  settings:
    0: {learning_rate: 0.044, weight_decay: 1.2e-05, dropout: 0.5, input_dropout: 0.0, scaling: none, dimensions: 64, hops: 2, restart: 0.0, split_digest: 005431b595a1}
    1: {learning_rate: 0.0097, weight_decay: 0.003, dropout: 0.5, input_dropout: 0.5, scaling: rows, dimensions: 128, hops: 4, restart: 0.1, split_digest: cf09bb6f5ee7}
    2: {learning_rate: 0.01, weight_decay: 0.0005, dropout: 0.5, input_dropout: 0.0, scaling: none, dimensions: 64, hops: 8, restart: 0.1, split_digest: 00786a6111b9}
- name: digits node_classification gnn_gcn
  digest: 94b569652c96
  settings:
    0: {learning_rate: 0.01, weight_decay: 0.0005, dropout: 0.5, input_dropout: 0.0, scaling: none, split_digest: 005431b595a1}
    1: {learning_rate: 0.0034, weight_decay: 1.3e-05, dropout: 0.2, input_dropout: 0.0, scaling: none, split_digest: cf09bb6f5ee7}
    2: {learning_rate: 0.0092, weight_decay: 0.0031, dropout: 0.2, input_dropout: 0.5, scaling: none, split_digest: 00786a6111b9}
- name: spherical_task node_classification euclidean_gnn
  digest: ce87c2d974be
  settings:
    0: {learning_rate: 0.023, weight_decay: 0.00014, dropout: 0.0, split_digest: 04c144f3f911}
    1: {learning_rate: 0.02, weight_decay: 1.0e-05, dropout: 0.0, split_digest: d037b88c1dd0}
    2: {learning_rate: 0.011, weight_decay: 0.00082, dropout: 0.2, split_digest: 20bcd4cd4510}
- name: spherical_task node_classification spherical_gnn
  digest: 1151250ac68e
  settings:
    0: {learning_rate: 0.02, weight_decay: 1.0e-05, dropout: 0.0, split_digest: 04c144f3f911}
    1: {learning_rate: 0.016, weight_decay: 0.00014, dropout: 0.2, split_digest: d037b88c1dd0}
    2: {learning_rate: 0.02, weight_decay: 1.0e-05, dropout: 0.0, split_digest: 20bcd4cd4510}
- name: spherical_task node_classification hyperbolic_gnn
  digest: e0c17fa3a178
  settings:
    0: {learning_rate: 0.023, weight_decay: 0.00014, dropout: 0.0, split_digest: 04c144f3f911}
    1: {learning_rate: 0.0075, weight_decay: 1.9e-06, dropout: 0.2, split_digest: d037b88c1dd0}
    2: {learning_rate: 0.02, weight_decay: 1.0e-05, dropout: 0.0, split_digest: 20bcd4cd4510}
- name: tree link_prediction euclidean_links[dimensions=2]
  digest: a9a38d58e7d7
  settings:
    0: {learning_rate: 0.02, weight_decay: 1.0e-05, dropout: 0.0, split_digest: e2e4ac5ddc98}
    1: {learning_rate: 0.016, weight_decay: 0.00077, dropout: 0.2, split_digest: 52f81ff0cc08}
    2: {learning_rate: 0.011, weight_decay: 0.00082, dropout: 0.2, split_digest: f15e3f624c24}
- name: tree link_prediction hyperbolic_links[dimensions=2]
  digest: 558159bcd5ce
  settings:
    0: {learning_rate: 0.023, weight_decay: 0.00014, dropout: 0.0, split_digest: e2e4ac5ddc98}
    1: {learning_rate: 0.016, weight_decay: 0.00014, dropout: 0.2, split_digest: 52f81ff0cc08}
    2: {learning_rate: 0.022, weight_decay: 0.0003, dropout: 0.0, split_digest: f15e3f624c24}
- name: digits node_classification gnn_gcn
  digest: 81a45af8f6a7
  settings:
    0: {learning_rate: 0.01, weight_decay: 0.0005, dropout: 0.5, input_dropout: 0.0, width: 64, scaling: none, split_digest: 005431b595a1}
    1: {learning_rate: 0.01, weight_decay: 0.0005, dropout: 0.5, input_dropout: 0.0, width: 64, scaling: none, split_digest: cf09bb6f5ee7}
    2: {learning_rate: 0.011, weight_decay: 0.0007, dropout: 0.5, input_dropout: 0.0, width: 64, scaling: none, split_digest: 00786a6111b9}
- name: digits node_classification halfhop_gcn
  digest: aee0d6db89db
  settings:
    0: {learning_rate: 0.014, weight_decay: 6.4e-05, dropout: 0.5, input_dropout: 0.0, width: 64, scaling: none, alpha: 1.0, p: 1.0, split_digest: 005431b595a1}
    1: {learning_rate: 0.01, weight_decay: 0.0005, dropout: 0.5, input_dropout: 0.0, width: 64, scaling: none, alpha: 1.0, p: 1.0, split_digest: cf09bb6f5ee7}
    2: {learning_rate: 0.052, weight_decay: 1.7e-05, dropout: 0.0, input_dropout: 0.5, width: 32, scaling: rows, alpha: 1.0, p: 0.75, split_digest: 00786a6111b9}
- name: digits node_classification svd
  digest: 6e41c41edf2d
  settings:
    0: {dimensions: 256, split_digest: 005431b595a1}
    1: {dimensions: 33, split_digest: cf09bb6f5ee7}
    2: {dimensions: 35, split_digest: 00786a6111b9}
- name: digits node_classification svd 10-shot
  digest: 4a679fb3a09f
  settings:
    0: {dimensions: 256, split_digest: 005431b595a1}
    1: {dimensions: 33, split_digest: cf09bb6f5ee7}
    2: {dimensions: 35, split_digest: 00786a6111b9}
- name: digits link_prediction svd
  digest: c7f5721dfe2c
  settings:
    0: {dimensions: 52, split_digest: d30dbd0c77c6}
    1: {dimensions: 33, split_digest: a08151bd4d7d}
    2: {dimensions: 35, split_digest: 886d33f6dca4}
- name: overlapping_communities node_classification svd
  digest: f9c50ceb4b04
  settings:
    0: {dimensions: 256, split_digest: 24a428caa719}
    1: {dimensions: 33, split_digest: b82ab71b732e}
    2: {dimensions: 35, split_digest: bb1adbefc86b}
- name: overlapping_communities node_classification svd 10-shot
  digest: 9daf90a4345a
  settings:
    0: {dimensions: 52, split_digest: 24a428caa719}
    1: {dimensions: 33, split_digest: b82ab71b732e}
    2: {dimensions: 35, split_digest: bb1adbefc86b}
- name: overlapping_communities link_prediction svd
  digest: 7de05eb88c17
  settings:
    0: {dimensions: 52, split_digest: 4e4be98e54a9}
    1: {dimensions: 33, split_digest: e0e409684125}
    2: {dimensions: 35, split_digest: 4d07494901e4}
- name: digits node_classification quick_node2vec
  digest: b9b5e1ba8754
  settings:
    0: {p: 1.1, q: 1.8, window: 5, split_digest: 005431b595a1}
    1: {p: 0.79, q: 1.8, window: 2, split_digest: cf09bb6f5ee7}
    2: {p: 1.0, q: 1.0, window: 10, split_digest: 00786a6111b9}
- name: digits node_classification quick_node2vec 10-shot
  digest: e1aab823f3f9
  settings:
    0: {p: 1.0, q: 1.0, window: 10, split_digest: 005431b595a1}
    1: {p: 1.0, q: 1.0, window: 10, split_digest: cf09bb6f5ee7}
    2: {p: 0.84, q: 0.27, window: 4, split_digest: 00786a6111b9}
- name: digits link_prediction quick_node2vec
  digest: bdf747df1f1d
  settings:
    0: {p: 1.0, q: 1.0, window: 10, split_digest: d30dbd0c77c6}
    1: {p: 1.0, q: 1.0, window: 10, split_digest: a08151bd4d7d}
    2: {p: 1.0, q: 1.0, window: 10, split_digest: 886d33f6dca4}
- name: overlapping_communities node_classification quick_node2vec
  digest: 3ca79ee946ae
  settings:
    0: {p: 1.0, q: 1.0, window: 10, split_digest: 24a428caa719}
    1: {p: 1.0, q: 1.0, window: 10, split_digest: b82ab71b732e}
    2: {p: 0.84, q: 0.27, window: 4, split_digest: bb1adbefc86b}
- name: overlapping_communities node_classification quick_node2vec 10-shot
  digest: b9480818b7ef
  settings:
    0: {p: 1.1, q: 1.8, window: 5, split_digest: 24a428caa719}
    1: {p: 1.0, q: 1.0, window: 10, split_digest: b82ab71b732e}
    2: {p: 1.0, q: 1.0, window: 10, split_digest: bb1adbefc86b}
- name: overlapping_communities link_prediction quick_node2vec
  digest: 63029299ed79
  settings:
    0: {p: 1.1, q: 1.8, window: 5, split_digest: 4e4be98e54a9}
    1: {p: 0.79, q: 1.8, window: 2, split_digest: e0e409684125}
    2: {p: 0.84, q: 0.27, window: 4, split_digest: 4d07494901e4}
- name: digits node_classification small_gcn
  digest: f9a297d57c24
  settings:
    0: {learning_rate: 0.0088, weight_decay: 0.00031, split_digest: 005431b595a1}
    1: {learning_rate: 0.01, weight_decay: 1.0e-05, split_digest: cf09bb6f5ee7}
    2: {learning_rate: 0.0065, weight_decay: 1.2e-06, split_digest: 00786a6111b9}
- name: digits link_prediction small_gcn
  digest: 051d59d250a3
  settings:
    0: {learning_rate: 0.0088, weight_decay: 0.00031, split_digest: d30dbd0c77c6}
    1: {learning_rate: 0.01, weight_decay: 1.0e-05, split_digest: a08151bd4d7d}
    2: {learning_rate: 0.0065, weight_decay: 1.2e-06, split_digest: 886d33f6dca4}
- name: overlapping_communities node_classification small_gcn
  digest: 658ad8ed79f0
  settings:
    0: {learning_rate: 0.01, weight_decay: 1.0e-05, split_digest: 24a428caa719}
    1: {learning_rate: 0.0062, weight_decay: 0.00032, split_digest: b82ab71b732e}
    2: {learning_rate: 0.0065, weight_decay: 1.2e-06, split_digest: bb1adbefc86b}
- name: overlapping_communities link_prediction small_gcn
  digest: e756fd8334a1
  settings:
    0: {learning_rate: 0.0088, weight_decay: 0.00031, split_digest: 4e4be98e54a9}
    1: {learning_rate: 0.01, weight_decay: 1.0e-05, split_digest: e0e409684125}
    2: {learning_rate: 0.01, weight_decay: 1.0e-05, split_digest: 4d07494901e4}
- name: digits node_classification label_propagation
  digest: ac23ac6c52d5
  settings:
    0: {steps: 64, split_digest: 005431b595a1}
    1: {steps: 64, split_digest: cf09bb6f5ee7}
    2: {steps: 64, split_digest: 00786a6111b9}
- name: digits node_classification label_propagation 10-shot
  digest: ed87b78418bf
  settings:
    0: {steps: 7, split_digest: 005431b595a1}
    1: {steps: 64, split_digest: cf09bb6f5ee7}
    2: {steps: 4, split_digest: 00786a6111b9}
- name: overlapping_communities node_classification label_propagation
  digest: fa7928f98f29
  settings:
    0: {steps: 64, split_digest: 24a428caa719}
    1: {steps: 64, split_digest: b82ab71b732e}
    2: {steps: 4, split_digest: bb1adbefc86b}
- name: overlapping_communities node_classification label_propagation 10-shot
  digest: 2c7c561d8219
  settings:
    0: {steps: 7, split_digest: 24a428caa719}
    1: {steps: 64, split_digest: b82ab71b732e}
    2: {steps: 64, split_digest: bb1adbefc86b}
- name: digits node_classification personalised_pagerank
  digest: 736be78f9cc1
  settings:
    0: {steps: 50, split_digest: 005431b595a1}
    1: {steps: 9, split_digest: cf09bb6f5ee7}
    2: {steps: 9, split_digest: 00786a6111b9}
- name: digits node_classification personalised_pagerank 10-shot
  digest: 313ec11f5c8d
  settings:
    0: {steps: 15, split_digest: 005431b595a1}
    1: {steps: 50, split_digest: cf09bb6f5ee7}
    2: {steps: 50, split_digest: 00786a6111b9}
- name: digits link_prediction personalised_pagerank
  digest: d16832389ea4
  settings:
    0: {steps: 50, split_digest: d30dbd0c77c6}
    1: {steps: 50, split_digest: a08151bd4d7d}
    2: {steps: 50, split_digest: 886d33f6dca4}
- name: overlapping_communities node_classification personalised_pagerank
  digest: 350a8fe193cf
  settings:
    0: {steps: 15, split_digest: 24a428caa719}
    1: {steps: 9, split_digest: b82ab71b732e}
    2: {steps: 9, split_digest: bb1adbefc86b}
- name: overlapping_communities node_classification personalised_pagerank 10-shot
  digest: ada20271525f
  settings:
    0: {steps: 50, split_digest: 24a428caa719}
    1: {steps: 50, split_digest: b82ab71b732e}
    2: {steps: 50, split_digest: bb1adbefc86b}
- name: overlapping_communities link_prediction personalised_pagerank
  digest: 229b29a2b9bb
  settings:
    0: {steps: 50, split_digest: 4e4be98e54a9}
    1: {steps: 50, split_digest: e0e409684125}
    2: {steps: 9, split_digest: 4d07494901e4}
