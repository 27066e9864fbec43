format: 2
searches:
- name: cora node_classification mlp
  digest: 14a20f1196b4
  settings:
    0: {learning_rate: 0.0049, weight_decay: 0.0073, dropout: 0.8, input_dropout: 0.5, scaling: rows}
- name: cora node_classification standardised_mlp
  digest: 6ffc69787e3e
  settings:
    0: {learning_rate: 0.023, weight_decay: 0.0016, dropout: 0.8, input_dropout: 0.0}
- name: cora node_classification random_projection
  digest: 181854be2b9b
  settings:
    0: {learning_rate: 0.005, weight_decay: 0.025, dropout: 0.2, input_dropout: 0.5, ratio: 0.25}
- name: cora node_classification eigenspace
  digest: 513e7c39757e
  settings:
    0: {learning_rate: 0.02, weight_decay: 3.4e-05, dropout: 0.8, input_dropout: 0.0, ratio: 0.03125}
- name: cora node_classification propagated_eigenspace
  digest: 6f9ce6618de5
  settings:
    0: {learning_rate: 0.014, weight_decay: 0.018, dropout: 0.2, input_dropout: 0.0, scaling: rows, dimensions: 128, hops: 16, restart: 0.1}
- name: cora node_classification sgc
  digest: 34af51001ceb
  settings:
    0: {learning_rate: 0.045, weight_decay: 0.0017, input_dropout: 0.0, scaling: none, hops: 8}
- name: cora node_classification gnn_gcn
  digest: f59df05863b3
  settings:
    0: {learning_rate: 0.03, weight_decay: 0.0073, dropout: 0.2, input_dropout: 0.0, scaling: rows}
- name: cora node_classification gnn_sage
  digest: a6e4a1f037e0
  settings:
    0: {learning_rate: 0.0044, weight_decay: 0.00088, dropout: 0.8, input_dropout: 0.5, scaling: rows}
- name: cora node_classification gnn_gat
  digest: af4d6e15ea90
  settings:
    0: {learning_rate: 0.021, weight_decay: 0.0002, dropout: 0.8, input_dropout: 0.5, scaling: rows}
- name: citeseer node_classification mlp
  digest: 6677304b6fa3
  settings:
    0: {learning_rate: 0.03, weight_decay: 0.0073, dropout: 0.2, input_dropout: 0.0, scaling: rows}
- name: citeseer node_classification standardised_mlp
  digest: 75ab9e616162
  settings:
    0: {learning_rate: 0.13, weight_decay: 5.5e-05, dropout: 0.5, input_dropout: 0.0}
- name: citeseer node_classification random_projection
  digest: 94d778324e8c
  settings:
    0: {learning_rate: 0.0031, weight_decay: 0.0035, dropout: 0.2, input_dropout: 0.0, ratio: 0.25}
- name: citeseer node_classification eigenspace
  digest: da774f8218d9
  settings:
    0: {learning_rate: 0.0077, weight_decay: 0.086, dropout: 0.8, input_dropout: 0.0, ratio: 0.25}
- name: citeseer node_classification propagated_eigenspace
  digest: a614d545b980
  settings:
    0: {learning_rate: 0.0042, weight_decay: 0.096, dropout: 0.2, input_dropout: 0.0, scaling: none, dimensions: 32, hops: 4, restart: 0.0}
- name: citeseer node_classification sgc
  digest: de0f75f7f11c
  settings:
    0: {learning_rate: 0.04, weight_decay: 0.0017, input_dropout: 0.5, scaling: rows, hops: 4}
- name: citeseer node_classification gnn_gcn
  digest: 40310ef8e425
  settings:
    0: {learning_rate: 0.083, weight_decay: 0.014, dropout: 0.2, input_dropout: 0.0, scaling: rows}
- name: citeseer node_classification gnn_sage
  digest: a15962e8a166
  settings:
    0: {learning_rate: 0.034, weight_decay: 0.034, dropout: 0.5, input_dropout: 0.0, scaling: rows}
- name: citeseer node_classification gnn_gat
  digest: a3b9e946d410
  settings:
    0: {learning_rate: 0.0045, weight_decay: 0.013, dropout: 0.2, input_dropout: 0.0, scaling: rows}
- name: pubmed node_classification mlp
  digest: 466ed6d9e3f6
  settings:
    0: {learning_rate: 0.0077, weight_decay: 0.045, dropout: 0.2, input_dropout: 0.0, scaling: rows}
- name: pubmed node_classification standardised_mlp
  digest: b080e7d364bf
  settings:
    0: {learning_rate: 0.098, weight_decay: 1.0e-05, dropout: 0.8, input_dropout: 0.0}
- name: pubmed node_classification random_projection
  digest: bbb6c69dcb65
  settings:
    0: {learning_rate: 0.013, weight_decay: 0.013, dropout: 0.2, input_dropout: 0.5, ratio: 0.25}
- name: pubmed node_classification eigenspace
  digest: 7e743a4f674f
  settings:
    0: {learning_rate: 0.0035, weight_decay: 0.0059, dropout: 0.8, input_dropout: 0.0, ratio: 0.03125}
- name: pubmed node_classification propagated_eigenspace
  digest: 7f53a7e5f3ff
  settings:
    0: {learning_rate: 0.0097, weight_decay: 0.089, dropout: 0.5, input_dropout: 0.0, scaling: rows, dimensions: 64, hops: 4, restart: 0.1}
- name: pubmed node_classification sgc
  digest: 3fae33bb1c05
  settings:
    0: {learning_rate: 0.023, weight_decay: 0.00014, input_dropout: 0.0, scaling: rows, hops: 8}
- name: pubmed node_classification gnn_gcn
  digest: 7ca0eed7eb32
  settings:
    0: {learning_rate: 0.0084, weight_decay: 0.015, dropout: 0.5, input_dropout: 0.5, scaling: rows}
- name: pubmed node_classification gnn_sage
  digest: 58abe243e675
  settings:
    0: {learning_rate: 0.0033, weight_decay: 0.0025, dropout: 0.8, input_dropout: 0.5, scaling: none}
- name: pubmed node_classification gnn_gat
  digest: c60e3247da41
  settings:
    0: {learning_rate: 0.0031, weight_decay: 0.0051, dropout: 0.8, input_dropout: 0.5, scaling: none}
- name: cora node_classification standardised_mlp
  digest: 4b319484b496
  settings:
    0: {epochs: 489}
- name: cora node_classification eigenspace
  digest: e9e8812f3295
  settings:
    0: {epochs: 316}
- name: cora node_classification gnn_gcn
  digest: bc560d81017f
  settings:
    0: {epochs: 7}
- name: citeseer node_classification standardised_mlp
  digest: fca2e342ede9
  settings:
    0: {epochs: 233}
- name: citeseer node_classification eigenspace
  digest: f78e09bee0b3
  settings:
    0: {epochs: 224}
- name: citeseer node_classification gnn_gcn
  digest: d47074ca7479
  settings:
    0: {epochs: 39}
- name: pubmed node_classification standardised_mlp
  digest: a6261a8e3f8b
  settings:
    0: {epochs: 35}
- name: pubmed node_classification eigenspace
  digest: abc1a9d07f06
  settings:
    0: {epochs: 199}
- name: pubmed node_classification gnn_gcn
  digest: fc7dd370e47c
  settings:
    0: {epochs: 85}
