format: 2
searches:
- name: texas node_classification mlp
  digest: 3aaf7787902f
  settings:
    0: {learning_rate: 0.024, weight_decay: 0.0069, dropout: 0.0, input_dropout: 0.5, width: 32, scaling: none}
    1: {learning_rate: 0.05, weight_decay: 0.00037, dropout: 0.0, input_dropout: 0.5, width: 32, scaling: rows}
    2: {learning_rate: 0.055, weight_decay: 7.9e-05, dropout: 0.5, input_dropout: 0.5, width: 32, scaling: rows}
    3: {learning_rate: 0.06, weight_decay: 0.00071, dropout: 0.25, input_dropout: 0.5, width: 32, scaling: rows}
    4: {learning_rate: 0.045, weight_decay: 0.00056, dropout: 0.5, input_dropout: 0.5, width: 64, scaling: rows}
    5: {learning_rate: 0.023, weight_decay: 0.0057, dropout: 0.25, input_dropout: 0.0, width: 64, scaling: none}
    6: {learning_rate: 0.059, weight_decay: 0.00029, dropout: 0.5, input_dropout: 0.0, width: 32, scaling: rows}
    7: {learning_rate: 0.018, weight_decay: 7.7e-05, dropout: 0.25, input_dropout: 0.5, width: 64, scaling: none}
    8: {learning_rate: 0.044, weight_decay: 0.0066, dropout: 0.25, input_dropout: 0.0, width: 64, scaling: none}
    9: {learning_rate: 0.049, weight_decay: 0.00092, dropout: 0.5, input_dropout: 0.5, width: 32, scaling: rows}
- name: texas node_classification gnn_gcn
  digest: 5f92690491f0
  settings:
    0: {learning_rate: 0.066, weight_decay: 0.0078, dropout: 0.25, input_dropout: 0.0, width: 64, scaling: rows}
    1: {learning_rate: 0.015, weight_decay: 0.0096, dropout: 0.25, input_dropout: 0.0, width: 64, scaling: rows}
    2: {learning_rate: 0.018, weight_decay: 0.0087, dropout: 0.5, input_dropout: 0.0, width: 64, scaling: rows}
    3: {learning_rate: 0.055, weight_decay: 0.00076, dropout: 0.0, input_dropout: 0.5, width: 64, scaling: rows}
    4: {learning_rate: 0.067, weight_decay: 0.0024, dropout: 0.25, input_dropout: 0.0, width: 64, scaling: rows}
    5: {learning_rate: 0.059, weight_decay: 0.0065, dropout: 0.25, input_dropout: 0.5, width: 64, scaling: rows}
    6: {learning_rate: 0.053, weight_decay: 0.0071, dropout: 0.0, input_dropout: 0.5, width: 32, scaling: rows}
    7: {learning_rate: 0.043, weight_decay: 0.0073, dropout: 0.5, input_dropout: 0.0, width: 64, scaling: rows}
    8: {learning_rate: 0.046, weight_decay: 0.0085, dropout: 0.0, input_dropout: 0.5, width: 64, scaling: rows}
    9: {learning_rate: 0.054, weight_decay: 7.9e-05, dropout: 0.0, input_dropout: 0.0, width: 64, scaling: rows}
- name: texas node_classification halfhop_gcn
  digest: 8770f1b7ed6a
  settings:
    0: {learning_rate: 0.05, weight_decay: 0.00024, dropout: 0.25, input_dropout: 0.0, width: 64, scaling: none, alpha: 0.0, p: 1.0}
    1: {learning_rate: 0.051, weight_decay: 0.00097, dropout: 0.25, input_dropout: 0.0, width: 32, scaling: none, alpha: 0.0, p: 1.0}
    2: {learning_rate: 0.02, weight_decay: 0.0022, dropout: 0.5, input_dropout: 0.0, width: 64, scaling: none, alpha: 0.0, p: 1.0}
    3: {learning_rate: 0.034, weight_decay: 0.0065, dropout: 0.25, input_dropout: 0.0, width: 64, scaling: none, alpha: 0.0, p: 1.0}
    4: {learning_rate: 0.024, weight_decay: 0.00028, dropout: 0.25, input_dropout: 0.0, width: 64, scaling: rows, alpha: 0.0, p: 1.0}
    5: {learning_rate: 0.014, weight_decay: 0.0015, dropout: 0.5, input_dropout: 0.0, width: 32, scaling: rows, alpha: 0.0, p: 1.0}
    6: {learning_rate: 0.023, weight_decay: 0.0026, dropout: 0.25, input_dropout: 0.0, width: 32, scaling: none, alpha: 0.0, p: 1.0}
    7: {learning_rate: 0.017, weight_decay: 0.00028, dropout: 0.25, input_dropout: 0.5, width: 64, scaling: rows, alpha: 0.0, p: 1.0}
    8: {learning_rate: 0.027, weight_decay: 0.00064, dropout: 0.25, input_dropout: 0.5, width: 64, scaling: rows, alpha: 0.0, p: 1.0}
    9: {learning_rate: 0.062, weight_decay: 0.0003, dropout: 0.5, input_dropout: 0.5, width: 64, scaling: none, alpha: 0.0, p: 1.0}
- name: texas node_classification gnn_sage
  digest: 2f7dd75c9385
  settings:
    0: {learning_rate: 0.04, weight_decay: 0.0022, dropout: 0.0, input_dropout: 0.5, width: 32, scaling: none}
    1: {learning_rate: 0.025, weight_decay: 0.0073, dropout: 0.5, input_dropout: 0.5, width: 32, scaling: none}
    2: {learning_rate: 0.029, weight_decay: 0.00011, dropout: 0.0, input_dropout: 0.0, width: 32, scaling: rows}
    3: {learning_rate: 0.011, weight_decay: 0.0053, dropout: 0.25, input_dropout: 0.5, width: 64, scaling: rows}
    4: {learning_rate: 0.021, weight_decay: 0.0016, dropout: 0.25, input_dropout: 0.0, width: 64, scaling: none}
    5: {learning_rate: 0.036, weight_decay: 0.0062, dropout: 0.0, input_dropout: 0.5, width: 64, scaling: rows}
    6: {learning_rate: 0.033, weight_decay: 0.0018, dropout: 0.5, input_dropout: 0.5, width: 32, scaling: rows}
    7: {learning_rate: 0.032, weight_decay: 0.0085, dropout: 0.5, input_dropout: 0.0, width: 64, scaling: rows}
    8: {learning_rate: 0.02, weight_decay: 0.003, dropout: 0.25, input_dropout: 0.5, width: 64, scaling: rows}
    9: {learning_rate: 0.027, weight_decay: 0.0052, dropout: 0.5, input_dropout: 0.5, width: 64, scaling: none}
- name: texas node_classification halfhop_sage
  digest: b7e8cb034f4d
  settings:
    0: {learning_rate: 0.062, weight_decay: 4.1e-05, dropout: 0.25, input_dropout: 0.0, width: 64, scaling: rows, alpha: 1.0, p: 1.0}
    1: {learning_rate: 0.029, weight_decay: 0.00094, dropout: 0.25, input_dropout: 0.0, width: 64, scaling: rows, alpha: 1.0, p: 0.5}
    2: {learning_rate: 0.027, weight_decay: 1.0e-05, dropout: 0.5, input_dropout: 0.5, width: 32, scaling: rows, alpha: 1.0, p: 0.75}
    3: {learning_rate: 0.036, weight_decay: 0.00036, dropout: 0.25, input_dropout: 0.5, width: 32, scaling: rows, alpha: 1.0, p: 0.75}
    4: {learning_rate: 0.045, weight_decay: 0.00039, dropout: 0.5, input_dropout: 0.0, width: 64, scaling: rows, alpha: 1.0, p: 1.0}
    5: {learning_rate: 0.025, weight_decay: 0.0027, dropout: 0.25, input_dropout: 0.5, width: 64, scaling: rows, alpha: 1.0, p: 0.5}
    6: {learning_rate: 0.027, weight_decay: 0.0037, dropout: 0.25, input_dropout: 0.5, width: 64, scaling: rows, alpha: 1.0, p: 0.5}
    7: {learning_rate: 0.03, weight_decay: 0.00013, dropout: 0.25, input_dropout: 0.5, width: 64, scaling: rows, alpha: 1.0, p: 1.0}
    8: {learning_rate: 0.05, weight_decay: 0.00067, dropout: 0.25, input_dropout: 0.0, width: 64, scaling: rows, alpha: 1.0, p: 0.5}
    9: {learning_rate: 0.053, weight_decay: 0.00063, dropout: 0.25, input_dropout: 0.0, width: 64, scaling: none, alpha: 0.0, p: 1.0}
- name: texas node_classification gnn_gat
  digest: 6a5f4cedd441
  settings:
    0: {learning_rate: 0.044, weight_decay: 1.3e-05, dropout: 0.5, input_dropout: 0.5, width: 32, scaling: none}
    1: {learning_rate: 0.052, weight_decay: 0.0095, dropout: 0.25, input_dropout: 0.5, width: 64, scaling: rows}
    2: {learning_rate: 0.016, weight_decay: 0.0087, dropout: 0.5, input_dropout: 0.0, width: 32, scaling: rows}
    3: {learning_rate: 0.064, weight_decay: 0.0076, dropout: 0.5, input_dropout: 0.5, width: 32, scaling: none}
    4: {learning_rate: 0.039, weight_decay: 1.1e-05, dropout: 0.5, input_dropout: 0.0, width: 32, scaling: none}
    5: {learning_rate: 0.03, weight_decay: 0.009, dropout: 0.0, input_dropout: 0.5, width: 64, scaling: rows}
    6: {learning_rate: 0.034, weight_decay: 0.0046, dropout: 0.5, input_dropout: 0.5, width: 64, scaling: none}
    7: {learning_rate: 0.018, weight_decay: 0.0097, dropout: 0.25, input_dropout: 0.0, width: 32, scaling: rows}
    8: {learning_rate: 0.056, weight_decay: 0.0072, dropout: 0.5, input_dropout: 0.5, width: 64, scaling: rows}
    9: {learning_rate: 0.014, weight_decay: 7.4e-05, dropout: 0.0, input_dropout: 0.0, width: 64, scaling: none}
- name: texas node_classification halfhop_gat
  digest: e0554918c803
  settings:
    0: {learning_rate: 0.036, weight_decay: 0.00067, dropout: 0.5, input_dropout: 0.5, width: 64, scaling: rows, alpha: 0.0, p: 1.0}
    1: {learning_rate: 0.041, weight_decay: 0.00069, dropout: 0.0, input_dropout: 0.5, width: 32, scaling: rows, alpha: 0.0, p: 1.0}
    2: {learning_rate: 0.02, weight_decay: 0.0021, dropout: 0.25, input_dropout: 0.0, width: 64, scaling: rows, alpha: 0.0, p: 1.0}
    3: {learning_rate: 0.065, weight_decay: 0.00053, dropout: 0.25, input_dropout: 0.0, width: 32, scaling: rows, alpha: 0.0, p: 1.0}
    4: {learning_rate: 0.044, weight_decay: 0.0024, dropout: 0.25, input_dropout: 0.0, width: 32, scaling: none, alpha: 0.0, p: 1.0}
    5: {learning_rate: 0.046, weight_decay: 0.0021, dropout: 0.25, input_dropout: 0.0, width: 64, scaling: rows, alpha: 0.0, p: 1.0}
    6: {learning_rate: 0.038, weight_decay: 0.0018, dropout: 0.25, input_dropout: 0.5, width: 64, scaling: rows, alpha: 0.0, p: 1.0}
    7: {learning_rate: 0.039, weight_decay: 0.0002, dropout: 0.0, input_dropout: 0.0, width: 64, scaling: rows, alpha: 0.0, p: 1.0}
    8: {learning_rate: 0.028, weight_decay: 0.0025, dropout: 0.25, input_dropout: 0.5, width: 32, scaling: rows, alpha: 0.0, p: 1.0}
    9: {learning_rate: 0.011, weight_decay: 0.002, dropout: 0.25, input_dropout: 0.0, width: 32, scaling: none, alpha: 0.0, p: 1.0}
- name: wisconsin node_classification mlp
  digest: 708199b49408
  settings:
    0: {learning_rate: 0.015, weight_decay: 0.003, dropout: 0.25, input_dropout: 0.0, width: 32, scaling: none}
    1: {learning_rate: 0.038, weight_decay: 0.0092, dropout: 0.0, input_dropout: 0.5, width: 64, scaling: none}
    2: {learning_rate: 0.044, weight_decay: 0.0077, dropout: 0.25, input_dropout: 0.0, width: 64, scaling: none}
    3: {learning_rate: 0.06, weight_decay: 9.1e-05, dropout: 0.25, input_dropout: 0.0, width: 64, scaling: rows}
    4: {learning_rate: 0.065, weight_decay: 0.0019, dropout: 0.5, input_dropout: 0.5, width: 32, scaling: none}
    5: {learning_rate: 0.043, weight_decay: 0.0012, dropout: 0.25, input_dropout: 0.5, width: 32, scaling: none}
    6: {learning_rate: 0.017, weight_decay: 9.2e-05, dropout: 0.25, input_dropout: 0.0, width: 64, scaling: none}
    7: {learning_rate: 0.052, weight_decay: 0.00033, dropout: 0.25, input_dropout: 0.0, width: 64, scaling: rows}
    8: {learning_rate: 0.03, weight_decay: 0.0046, dropout: 0.0, input_dropout: 0.5, width: 32, scaling: none}
    9: {learning_rate: 0.037, weight_decay: 0.0012, dropout: 0.0, input_dropout: 0.0, width: 32, scaling: none}
- name: wisconsin node_classification gnn_gcn
  digest: c52ebd40a821
  settings:
    0: {learning_rate: 0.047, weight_decay: 0.008, dropout: 0.25, input_dropout: 0.0, width: 32, scaling: rows}
    1: {learning_rate: 0.021, weight_decay: 0.0095, dropout: 0.25, input_dropout: 0.0, width: 64, scaling: rows}
    2: {learning_rate: 0.021, weight_decay: 0.0081, dropout: 0.25, input_dropout: 0.5, width: 32, scaling: rows}
    3: {learning_rate: 0.03, weight_decay: 0.0054, dropout: 0.5, input_dropout: 0.5, width: 64, scaling: rows}
    4: {learning_rate: 0.043, weight_decay: 0.0093, dropout: 0.25, input_dropout: 0.0, width: 64, scaling: rows}
    5: {learning_rate: 0.047, weight_decay: 0.0089, dropout: 0.25, input_dropout: 0.0, width: 32, scaling: rows}
    6: {learning_rate: 0.061, weight_decay: 0.0024, dropout: 0.0, input_dropout: 0.0, width: 32, scaling: rows}
    7: {learning_rate: 0.012, weight_decay: 0.0056, dropout: 0.5, input_dropout: 0.0, width: 64, scaling: rows}
    8: {learning_rate: 0.03, weight_decay: 0.0032, dropout: 0.25, input_dropout: 0.0, width: 64, scaling: rows}
    9: {learning_rate: 0.051, weight_decay: 0.0026, dropout: 0.5, input_dropout: 0.5, width: 64, scaling: rows}
- name: wisconsin node_classification halfhop_gcn
  digest: d005220cb07f
  settings:
    0: {learning_rate: 0.032, weight_decay: 0.0024, dropout: 0.0, input_dropout: 0.5, width: 64, scaling: rows, alpha: 0.0, p: 1.0}
    1: {learning_rate: 0.069, weight_decay: 0.00079, dropout: 0.5, input_dropout: 0.0, width: 32, scaling: rows, alpha: 0.0, p: 1.0}
    2: {learning_rate: 0.069, weight_decay: 0.00027, dropout: 0.5, input_dropout: 0.0, width: 32, scaling: rows, alpha: 0.0, p: 1.0}
    3: {learning_rate: 0.043, weight_decay: 0.0006, dropout: 0.25, input_dropout: 0.5, width: 32, scaling: rows, alpha: 0.0, p: 1.0}
    4: {learning_rate: 0.056, weight_decay: 0.0088, dropout: 0.0, input_dropout: 0.0, width: 32, scaling: none, alpha: 0.0, p: 1.0}
    5: {learning_rate: 0.067, weight_decay: 0.00043, dropout: 0.5, input_dropout: 0.0, width: 64, scaling: rows, alpha: 0.0, p: 1.0}
    6: {learning_rate: 0.021, weight_decay: 0.0043, dropout: 0.5, input_dropout: 0.0, width: 64, scaling: none, alpha: 0.0, p: 1.0}
    7: {learning_rate: 0.024, weight_decay: 0.00052, dropout: 0.25, input_dropout: 0.0, width: 64, scaling: rows, alpha: 0.0, p: 1.0}
    8: {learning_rate: 0.065, weight_decay: 0.0036, dropout: 0.25, input_dropout: 0.5, width: 64, scaling: rows, alpha: 0.0, p: 1.0}
    9: {learning_rate: 0.01, weight_decay: 0.0065, dropout: 0.0, input_dropout: 0.0, width: 32, scaling: none, alpha: 0.0, p: 1.0}
- name: wisconsin node_classification gnn_sage
  digest: 732e673f4a39
  settings:
    0: {learning_rate: 0.026, weight_decay: 0.0064, dropout: 0.5, input_dropout: 0.5, width: 32, scaling: rows}
    1: {learning_rate: 0.042, weight_decay: 0.0031, dropout: 0.25, input_dropout: 0.0, width: 32, scaling: rows}
    2: {learning_rate: 0.027, weight_decay: 0.0026, dropout: 0.5, input_dropout: 0.0, width: 64, scaling: rows}
    3: {learning_rate: 0.061, weight_decay: 0.0033, dropout: 0.5, input_dropout: 0.0, width: 32, scaling: rows}
    4: {learning_rate: 0.057, weight_decay: 0.0024, dropout: 0.25, input_dropout: 0.0, width: 64, scaling: rows}
    5: {learning_rate: 0.037, weight_decay: 0.0015, dropout: 0.0, input_dropout: 0.5, width: 32, scaling: none}
    6: {learning_rate: 0.023, weight_decay: 0.0039, dropout: 0.5, input_dropout: 0.0, width: 64, scaling: rows}
    7: {learning_rate: 0.041, weight_decay: 0.00094, dropout: 0.5, input_dropout: 0.0, width: 64, scaling: rows}
    8: {learning_rate: 0.055, weight_decay: 0.00027, dropout: 0.0, input_dropout: 0.0, width: 32, scaling: rows}
    9: {learning_rate: 0.069, weight_decay: 0.0027, dropout: 0.0, input_dropout: 0.0, width: 64, scaling: rows}
- name: wisconsin node_classification halfhop_sage
  digest: 2bd74a3d3792
  settings:
    0: {learning_rate: 0.051, weight_decay: 6.1e-05, dropout: 0.25, input_dropout: 0.0, width: 64, scaling: rows, alpha: 0.0, p: 1.0}
    1: {learning_rate: 0.062, weight_decay: 0.0012, dropout: 0.25, input_dropout: 0.0, width: 64, scaling: rows, alpha: 1.0, p: 0.5}
    2: {learning_rate: 0.038, weight_decay: 0.00065, dropout: 0.5, input_dropout: 0.0, width: 64, scaling: rows, alpha: 0.0, p: 1.0}
    3: {learning_rate: 0.037, weight_decay: 0.0016, dropout: 0.5, input_dropout: 0.5, width: 32, scaling: rows, alpha: 1.0, p: 1.0}
    4: {learning_rate: 0.059, weight_decay: 0.0012, dropout: 0.5, input_dropout: 0.0, width: 64, scaling: rows, alpha: 1.0, p: 1.0}
    5: {learning_rate: 0.02, weight_decay: 0.00077, dropout: 0.0, input_dropout: 0.5, width: 64, scaling: rows, alpha: 0.0, p: 1.0}
    6: {learning_rate: 0.017, weight_decay: 0.0011, dropout: 0.0, input_dropout: 0.5, width: 64, scaling: none, alpha: 0.0, p: 1.0}
    7: {learning_rate: 0.045, weight_decay: 0.00055, dropout: 0.5, input_dropout: 0.0, width: 64, scaling: rows, alpha: 1.0, p: 1.0}
    8: {learning_rate: 0.047, weight_decay: 0.0015, dropout: 0.25, input_dropout: 0.5, width: 64, scaling: rows, alpha: 0.0, p: 1.0}
    9: {learning_rate: 0.032, weight_decay: 0.0022, dropout: 0.5, input_dropout: 0.0, width: 32, scaling: rows, alpha: 0.0, p: 1.0}
- name: wisconsin node_classification gnn_gat
  digest: 8cbb1403e7de
  settings:
    0: {learning_rate: 0.029, weight_decay: 0.0019, dropout: 0.5, input_dropout: 0.5, width: 64, scaling: none}
    1: {learning_rate: 0.02, weight_decay: 0.0018, dropout: 0.25, input_dropout: 0.0, width: 64, scaling: rows}
    2: {learning_rate: 0.011, weight_decay: 0.00019, dropout: 0.25, input_dropout: 0.0, width: 32, scaling: rows}
    3: {learning_rate: 0.046, weight_decay: 0.0017, dropout: 0.5, input_dropout: 0.5, width: 64, scaling: rows}
    4: {learning_rate: 0.026, weight_decay: 0.0063, dropout: 0.0, input_dropout: 0.0, width: 32, scaling: rows}
    5: {learning_rate: 0.044, weight_decay: 0.0091, dropout: 0.5, input_dropout: 0.0, width: 64, scaling: rows}
    6: {learning_rate: 0.016, weight_decay: 0.0085, dropout: 0.0, input_dropout: 0.5, width: 64, scaling: none}
    7: {learning_rate: 0.046, weight_decay: 0.0083, dropout: 0.0, input_dropout: 0.5, width: 32, scaling: rows}
    8: {learning_rate: 0.04, weight_decay: 0.0025, dropout: 0.5, input_dropout: 0.5, width: 64, scaling: rows}
    9: {learning_rate: 0.055, weight_decay: 0.0071, dropout: 0.25, input_dropout: 0.0, width: 64, scaling: rows}
- name: wisconsin node_classification halfhop_gat
  digest: ce87a4ca06dc
  settings:
    0: {learning_rate: 0.03, weight_decay: 0.00015, dropout: 0.25, input_dropout: 0.5, width: 64, scaling: rows, alpha: 0.0, p: 1.0}
    1: {learning_rate: 0.048, weight_decay: 0.0017, dropout: 0.25, input_dropout: 0.5, width: 32, scaling: rows, alpha: 0.0, p: 1.0}
    2: {learning_rate: 0.049, weight_decay: 0.00019, dropout: 0.0, input_dropout: 0.5, width: 64, scaling: rows, alpha: 0.0, p: 1.0}
    3: {learning_rate: 0.037, weight_decay: 0.00047, dropout: 0.5, input_dropout: 0.0, width: 64, scaling: rows, alpha: 0.0, p: 1.0}
    4: {learning_rate: 0.036, weight_decay: 0.0052, dropout: 0.0, input_dropout: 0.0, width: 64, scaling: none, alpha: 0.0, p: 1.0}
    5: {learning_rate: 0.038, weight_decay: 0.0059, dropout: 0.0, input_dropout: 0.5, width: 64, scaling: rows, alpha: 0.0, p: 1.0}
    6: {learning_rate: 0.056, weight_decay: 0.00027, dropout: 0.25, input_dropout: 0.0, width: 64, scaling: rows, alpha: 0.0, p: 1.0}
    7: {learning_rate: 0.026, weight_decay: 0.001, dropout: 0.5, input_dropout: 0.5, width: 64, scaling: rows, alpha: 0.0, p: 1.0}
    8: {learning_rate: 0.027, weight_decay: 0.00055, dropout: 0.0, input_dropout: 0.5, width: 64, scaling: rows, alpha: 0.0, p: 1.0}
    9: {learning_rate: 0.011, weight_decay: 0.00096, dropout: 0.25, input_dropout: 0.0, width: 32, scaling: rows, alpha: 0.0, p: 1.0}
- name: cornell node_classification mlp
  digest: e73faec016b3
  settings:
    0: {learning_rate: 0.02, weight_decay: 0.00029, dropout: 0.25, input_dropout: 0.0, width: 64, scaling: none}
    1: {learning_rate: 0.038, weight_decay: 4.1e-05, dropout: 0.0, input_dropout: 0.5, width: 64, scaling: rows}
    2: {learning_rate: 0.015, weight_decay: 0.0029, dropout: 0.25, input_dropout: 0.0, width: 64, scaling: none}
    3: {learning_rate: 0.023, weight_decay: 0.00057, dropout: 0.5, input_dropout: 0.0, width: 64, scaling: rows}
    4: {learning_rate: 0.037, weight_decay: 1.8e-05, dropout: 0.5, input_dropout: 0.0, width: 32, scaling: none}
    5: {learning_rate: 0.026, weight_decay: 0.0013, dropout: 0.5, input_dropout: 0.5, width: 32, scaling: none}
    6: {learning_rate: 0.056, weight_decay: 3.4e-05, dropout: 0.5, input_dropout: 0.5, width: 32, scaling: rows}
    7: {learning_rate: 0.014, weight_decay: 0.0027, dropout: 0.0, input_dropout: 0.5, width: 64, scaling: none}
    8: {learning_rate: 0.04, weight_decay: 3.5e-05, dropout: 0.25, input_dropout: 0.0, width: 64, scaling: rows}
    9: {learning_rate: 0.045, weight_decay: 0.0053, dropout: 0.5, input_dropout: 0.5, width: 32, scaling: none}
- name: cornell node_classification gnn_gcn
  digest: 7b8aa0f453a6
  settings:
    0: {learning_rate: 0.017, weight_decay: 0.0098, dropout: 0.0, input_dropout: 0.5, width: 64, scaling: rows}
    1: {learning_rate: 0.036, weight_decay: 0.0098, dropout: 0.25, input_dropout: 0.5, width: 32, scaling: rows}
    2: {learning_rate: 0.011, weight_decay: 0.00083, dropout: 0.0, input_dropout: 0.0, width: 64, scaling: rows}
    3: {learning_rate: 0.041, weight_decay: 0.0009, dropout: 0.5, input_dropout: 0.0, width: 32, scaling: rows}
    4: {learning_rate: 0.029, weight_decay: 0.0045, dropout: 0.25, input_dropout: 0.0, width: 64, scaling: rows}
    5: {learning_rate: 0.015, weight_decay: 0.0036, dropout: 0.25, input_dropout: 0.5, width: 32, scaling: rows}
    6: {learning_rate: 0.057, weight_decay: 9.9e-05, dropout: 0.0, input_dropout: 0.0, width: 32, scaling: none}
    7: {learning_rate: 0.035, weight_decay: 0.0042, dropout: 0.25, input_dropout: 0.5, width: 64, scaling: rows}
    8: {learning_rate: 0.02, weight_decay: 0.0041, dropout: 0.0, input_dropout: 0.0, width: 64, scaling: rows}
    9: {learning_rate: 0.065, weight_decay: 0.0083, dropout: 0.25, input_dropout: 0.0, width: 64, scaling: rows}
- name: cornell node_classification halfhop_gcn
  digest: 139990a48188
  settings:
    0: {learning_rate: 0.021, weight_decay: 0.00048, dropout: 0.5, input_dropout: 0.0, width: 64, scaling: rows, alpha: 0.0, p: 1.0}
    1: {learning_rate: 0.01, weight_decay: 0.0057, dropout: 0.5, input_dropout: 0.0, width: 32, scaling: none, alpha: 0.0, p: 1.0}
    2: {learning_rate: 0.056, weight_decay: 0.00039, dropout: 0.0, input_dropout: 0.0, width: 64, scaling: rows, alpha: 0.0, p: 1.0}
    3: {learning_rate: 0.028, weight_decay: 0.00058, dropout: 0.25, input_dropout: 0.0, width: 64, scaling: rows, alpha: 0.0, p: 1.0}
    4: {learning_rate: 0.03, weight_decay: 0.0028, dropout: 0.5, input_dropout: 0.0, width: 32, scaling: rows, alpha: 0.0, p: 1.0}
    5: {learning_rate: 0.015, weight_decay: 0.0013, dropout: 0.5, input_dropout: 0.0, width: 64, scaling: rows, alpha: 0.0, p: 1.0}
    6: {learning_rate: 0.017, weight_decay: 0.0006, dropout: 0.5, input_dropout: 0.0, width: 64, scaling: rows, alpha: 0.0, p: 1.0}
    7: {learning_rate: 0.069, weight_decay: 0.0024, dropout: 0.5, input_dropout: 0.5, width: 64, scaling: rows, alpha: 0.0, p: 1.0}
    8: {learning_rate: 0.027, weight_decay: 0.0017, dropout: 0.25, input_dropout: 0.0, width: 64, scaling: rows, alpha: 0.0, p: 1.0}
    9: {learning_rate: 0.05, weight_decay: 0.0075, dropout: 0.25, input_dropout: 0.0, width: 64, scaling: none, alpha: 0.0, p: 1.0}
- name: cornell node_classification gnn_sage
  digest: 2861b507239d
  settings:
    0: {learning_rate: 0.052, weight_decay: 0.00022, dropout: 0.0, input_dropout: 0.0, width: 64, scaling: rows}
    1: {learning_rate: 0.056, weight_decay: 0.0071, dropout: 0.25, input_dropout: 0.0, width: 64, scaling: rows}
    2: {learning_rate: 0.04, weight_decay: 0.0027, dropout: 0.25, input_dropout: 0.0, width: 32, scaling: rows}
    3: {learning_rate: 0.031, weight_decay: 0.00046, dropout: 0.5, input_dropout: 0.0, width: 64, scaling: rows}
    4: {learning_rate: 0.044, weight_decay: 0.0018, dropout: 0.0, input_dropout: 0.5, width: 64, scaling: rows}
    5: {learning_rate: 0.037, weight_decay: 0.00069, dropout: 0.0, input_dropout: 0.0, width: 64, scaling: rows}
    6: {learning_rate: 0.039, weight_decay: 0.0035, dropout: 0.5, input_dropout: 0.0, width: 32, scaling: rows}
    7: {learning_rate: 0.028, weight_decay: 0.00017, dropout: 0.5, input_dropout: 0.0, width: 64, scaling: rows}
    8: {learning_rate: 0.022, weight_decay: 0.0031, dropout: 0.25, input_dropout: 0.0, width: 64, scaling: rows}
    9: {learning_rate: 0.038, weight_decay: 0.0017, dropout: 0.5, input_dropout: 0.5, width: 64, scaling: rows}
- name: cornell node_classification halfhop_sage
  digest: 9c22a40b8328
  settings:
    0: {learning_rate: 0.01, weight_decay: 0.00071, dropout: 0.5, input_dropout: 0.0, width: 64, scaling: rows, alpha: 0.0, p: 1.0}
    1: {learning_rate: 0.012, weight_decay: 0.0036, dropout: 0.25, input_dropout: 0.5, width: 32, scaling: rows, alpha: 1.0, p: 0.5}
    2: {learning_rate: 0.068, weight_decay: 0.0022, dropout: 0.0, input_dropout: 0.0, width: 64, scaling: rows, alpha: 1.0, p: 0.5}
    3: {learning_rate: 0.017, weight_decay: 0.0014, dropout: 0.0, input_dropout: 0.0, width: 32, scaling: rows, alpha: 0.0, p: 1.0}
    4: {learning_rate: 0.066, weight_decay: 0.00011, dropout: 0.0, input_dropout: 0.5, width: 64, scaling: rows, alpha: 0.0, p: 1.0}
    5: {learning_rate: 0.011, weight_decay: 0.00022, dropout: 0.0, input_dropout: 0.0, width: 32, scaling: rows, alpha: 0.0, p: 1.0}
    6: {learning_rate: 0.069, weight_decay: 0.00045, dropout: 0.0, input_dropout: 0.0, width: 64, scaling: rows, alpha: 1.0, p: 0.5}
    7: {learning_rate: 0.018, weight_decay: 0.00065, dropout: 0.25, input_dropout: 0.5, width: 64, scaling: rows, alpha: 1.0, p: 1.0}
    8: {learning_rate: 0.041, weight_decay: 0.0058, dropout: 0.25, input_dropout: 0.0, width: 64, scaling: rows, alpha: 1.0, p: 1.0}
    9: {learning_rate: 0.027, weight_decay: 0.0014, dropout: 0.25, input_dropout: 0.0, width: 64, scaling: rows, alpha: 1.0, p: 0.5}
- name: cornell node_classification gnn_gat
  digest: 5fd91c237f5e
  settings:
    0: {learning_rate: 0.015, weight_decay: 0.006, dropout: 0.0, input_dropout: 0.0, width: 64, scaling: rows}
    1: {learning_rate: 0.03, weight_decay: 0.0045, dropout: 0.5, input_dropout: 0.5, width: 32, scaling: rows}
    2: {learning_rate: 0.015, weight_decay: 1.4e-05, dropout: 0.25, input_dropout: 0.5, width: 32, scaling: none}
    3: {learning_rate: 0.014, weight_decay: 0.0028, dropout: 0.5, input_dropout: 0.0, width: 64, scaling: none}
    4: {learning_rate: 0.038, weight_decay: 0.0039, dropout: 0.5, input_dropout: 0.5, width: 64, scaling: none}
    5: {learning_rate: 0.054, weight_decay: 0.0079, dropout: 0.25, input_dropout: 0.5, width: 32, scaling: none}
    6: {learning_rate: 0.07, weight_decay: 0.004, dropout: 0.0, input_dropout: 0.5, width: 32, scaling: none}
    7: {learning_rate: 0.052, weight_decay: 0.0013, dropout: 0.0, input_dropout: 0.5, width: 64, scaling: none}
    8: {learning_rate: 0.042, weight_decay: 8.9e-05, dropout: 0.0, input_dropout: 0.0, width: 64, scaling: none}
    9: {learning_rate: 0.037, weight_decay: 0.0021, dropout: 0.25, input_dropout: 0.5, width: 32, scaling: none}
- name: cornell node_classification halfhop_gat
  digest: 8cb917fe38f7
  settings:
    0: {learning_rate: 0.049, weight_decay: 0.00022, dropout: 0.25, input_dropout: 0.0, width: 64, scaling: rows, alpha: 0.0, p: 1.0}
    1: {learning_rate: 0.019, weight_decay: 0.00049, dropout: 0.5, input_dropout: 0.0, width: 64, scaling: rows, alpha: 0.0, p: 1.0}
    2: {learning_rate: 0.02, weight_decay: 0.0014, dropout: 0.0, input_dropout: 0.5, width: 32, scaling: rows, alpha: 0.0, p: 1.0}
    3: {learning_rate: 0.031, weight_decay: 0.0019, dropout: 0.0, input_dropout: 0.0, width: 64, scaling: rows, alpha: 0.0, p: 1.0}
    4: {learning_rate: 0.029, weight_decay: 0.00017, dropout: 0.0, input_dropout: 0.5, width: 32, scaling: rows, alpha: 0.0, p: 1.0}
    5: {learning_rate: 0.063, weight_decay: 0.003, dropout: 0.0, input_dropout: 0.5, width: 32, scaling: rows, alpha: 0.0, p: 1.0}
    6: {learning_rate: 0.032, weight_decay: 0.0011, dropout: 0.0, input_dropout: 0.0, width: 64, scaling: rows, alpha: 0.0, p: 1.0}
    7: {learning_rate: 0.063, weight_decay: 5.9e-05, dropout: 0.5, input_dropout: 0.5, width: 64, scaling: rows, alpha: 0.0, p: 1.0}
    8: {learning_rate: 0.061, weight_decay: 0.00012, dropout: 0.0, input_dropout: 0.0, width: 32, scaling: rows, alpha: 0.0, p: 1.0}
    9: {learning_rate: 0.065, weight_decay: 0.0045, dropout: 0.5, input_dropout: 0.0, width: 64, scaling: rows, alpha: 0.0, p: 1.0}
- name: actor node_classification mlp
  digest: 9870a3e597db
  settings:
    0: {learning_rate: 0.01, weight_decay: 4.2e-05, dropout: 0.5, input_dropout: 0.5, width: 64, scaling: none}
    1: {learning_rate: 0.048, weight_decay: 0.0081, dropout: 0.25, input_dropout: 0.0, width: 64, scaling: none}
    2: {learning_rate: 0.051, weight_decay: 0.0078, dropout: 0.5, input_dropout: 0.5, width: 32, scaling: none}
    3: {learning_rate: 0.041, weight_decay: 0.0094, dropout: 0.25, input_dropout: 0.0, width: 32, scaling: none}
    4: {learning_rate: 0.012, weight_decay: 3.0e-05, dropout: 0.5, input_dropout: 0.5, width: 64, scaling: none}
    5: {learning_rate: 0.032, weight_decay: 0.0018, dropout: 0.25, input_dropout: 0.0, width: 64, scaling: none}
    6: {learning_rate: 0.064, weight_decay: 3.3e-05, dropout: 0.5, input_dropout: 0.5, width: 32, scaling: rows}
    7: {learning_rate: 0.018, weight_decay: 0.0052, dropout: 0.0, input_dropout: 0.5, width: 64, scaling: none}
    8: {learning_rate: 0.041, weight_decay: 0.0079, dropout: 0.25, input_dropout: 0.0, width: 64, scaling: none}
    9: {learning_rate: 0.031, weight_decay: 3.7e-05, dropout: 0.0, input_dropout: 0.5, width: 64, scaling: none}
- name: actor node_classification gnn_gcn
  digest: b99e913d67ca
  settings:
    0: {learning_rate: 0.029, weight_decay: 0.0014, dropout: 0.0, input_dropout: 0.0, width: 64, scaling: rows}
    1: {learning_rate: 0.015, weight_decay: 4.6e-05, dropout: 0.5, input_dropout: 0.5, width: 64, scaling: rows}
    2: {learning_rate: 0.011, weight_decay: 8.6e-05, dropout: 0.5, input_dropout: 0.5, width: 32, scaling: rows}
    3: {learning_rate: 0.012, weight_decay: 0.00037, dropout: 0.25, input_dropout: 0.0, width: 32, scaling: rows}
    4: {learning_rate: 0.054, weight_decay: 0.0037, dropout: 0.5, input_dropout: 0.0, width: 64, scaling: none}
    5: {learning_rate: 0.051, weight_decay: 0.00039, dropout: 0.5, input_dropout: 0.0, width: 64, scaling: rows}
    6: {learning_rate: 0.017, weight_decay: 6.8e-05, dropout: 0.5, input_dropout: 0.0, width: 32, scaling: rows}
    7: {learning_rate: 0.06, weight_decay: 0.00044, dropout: 0.5, input_dropout: 0.5, width: 32, scaling: rows}
    8: {learning_rate: 0.057, weight_decay: 0.00028, dropout: 0.25, input_dropout: 0.0, width: 32, scaling: rows}
    9: {learning_rate: 0.011, weight_decay: 1.7e-05, dropout: 0.25, input_dropout: 0.5, width: 32, scaling: none}
- name: actor node_classification halfhop_gcn
  digest: 8a494a6b6ffe
  settings:
    0: {learning_rate: 0.018, weight_decay: 0.00024, dropout: 0.5, input_dropout: 0.0, width: 64, scaling: none, alpha: 0.0, p: 1.0}
    1: {learning_rate: 0.034, weight_decay: 0.00053, dropout: 0.5, input_dropout: 0.5, width: 64, scaling: rows, alpha: 0.0, p: 0.75}
    2: {learning_rate: 0.013, weight_decay: 0.00048, dropout: 0.25, input_dropout: 0.0, width: 64, scaling: rows, alpha: 0.0, p: 1.0}
    3: {learning_rate: 0.018, weight_decay: 0.0035, dropout: 0.0, input_dropout: 0.0, width: 32, scaling: rows, alpha: 0.0, p: 1.0}
    4: {learning_rate: 0.012, weight_decay: 0.0049, dropout: 0.0, input_dropout: 0.5, width: 64, scaling: none, alpha: 0.0, p: 1.0}
    5: {learning_rate: 0.021, weight_decay: 0.0016, dropout: 0.0, input_dropout: 0.0, width: 32, scaling: rows, alpha: 0.0, p: 1.0}
    6: {learning_rate: 0.011, weight_decay: 0.0044, dropout: 0.25, input_dropout: 0.0, width: 32, scaling: none, alpha: 0.0, p: 1.0}
    7: {learning_rate: 0.029, weight_decay: 0.0069, dropout: 0.25, input_dropout: 0.5, width: 32, scaling: none, alpha: 0.0, p: 0.75}
    8: {learning_rate: 0.026, weight_decay: 0.0037, dropout: 0.5, input_dropout: 0.0, width: 32, scaling: rows, alpha: 0.0, p: 1.0}
    9: {learning_rate: 0.014, weight_decay: 8.1e-05, dropout: 0.25, input_dropout: 0.5, width: 64, scaling: rows, alpha: 0.0, p: 0.75}
- name: actor node_classification gnn_sage
  digest: e48ca2ec2c7c
  settings:
    0: {learning_rate: 0.026, weight_decay: 0.0068, dropout: 0.25, input_dropout: 0.0, width: 32, scaling: none}
    1: {learning_rate: 0.036, weight_decay: 0.0065, dropout: 0.25, input_dropout: 0.0, width: 32, scaling: rows}
    2: {learning_rate: 0.062, weight_decay: 0.002, dropout: 0.5, input_dropout: 0.0, width: 64, scaling: none}
    3: {learning_rate: 0.027, weight_decay: 0.0099, dropout: 0.25, input_dropout: 0.0, width: 32, scaling: none}
    4: {learning_rate: 0.063, weight_decay: 0.0068, dropout: 0.25, input_dropout: 0.5, width: 64, scaling: none}
    5: {learning_rate: 0.039, weight_decay: 0.0021, dropout: 0.5, input_dropout: 0.5, width: 64, scaling: none}
    6: {learning_rate: 0.037, weight_decay: 0.00063, dropout: 0.25, input_dropout: 0.5, width: 32, scaling: rows}
    7: {learning_rate: 0.047, weight_decay: 0.0036, dropout: 0.5, input_dropout: 0.0, width: 32, scaling: none}
    8: {learning_rate: 0.041, weight_decay: 0.0079, dropout: 0.25, input_dropout: 0.0, width: 64, scaling: none}
    9: {learning_rate: 0.018, weight_decay: 0.0024, dropout: 0.5, input_dropout: 0.5, width: 64, scaling: none}
- name: actor node_classification halfhop_sage
  digest: b07486943a0e
  settings:
    0: {learning_rate: 0.022, weight_decay: 0.0046, dropout: 0.5, input_dropout: 0.0, width: 32, scaling: none, alpha: 0.0, p: 1.0}
    1: {learning_rate: 0.067, weight_decay: 0.0008, dropout: 0.5, input_dropout: 0.5, width: 64, scaling: none, alpha: 1.0, p: 0.75}
    2: {learning_rate: 0.031, weight_decay: 0.0013, dropout: 0.5, input_dropout: 0.0, width: 32, scaling: rows, alpha: 0.0, p: 1.0}
    3: {learning_rate: 0.044, weight_decay: 0.0048, dropout: 0.5, input_dropout: 0.0, width: 32, scaling: rows, alpha: 1.0, p: 1.0}
    4: {learning_rate: 0.034, weight_decay: 0.0028, dropout: 0.25, input_dropout: 0.5, width: 64, scaling: none, alpha: 0.0, p: 1.0}
    5: {learning_rate: 0.031, weight_decay: 0.00029, dropout: 0.25, input_dropout: 0.5, width: 64, scaling: none, alpha: 0.0, p: 1.0}
    6: {learning_rate: 0.01, weight_decay: 0.0046, dropout: 0.0, input_dropout: 0.5, width: 64, scaling: none, alpha: 0.0, p: 1.0}
    7: {learning_rate: 0.036, weight_decay: 0.0037, dropout: 0.25, input_dropout: 0.0, width: 64, scaling: rows, alpha: 0.0, p: 1.0}
    8: {learning_rate: 0.039, weight_decay: 0.0027, dropout: 0.5, input_dropout: 0.5, width: 64, scaling: none, alpha: 1.0, p: 0.5}
    9: {learning_rate: 0.01, weight_decay: 0.0005, dropout: 0.5, input_dropout: 0.0, width: 64, scaling: none, alpha: 1.0, p: 1.0}
- name: actor node_classification gnn_gat
  digest: daa9ded97e9f
  settings:
    0: {learning_rate: 0.01, weight_decay: 0.0036, dropout: 0.25, input_dropout: 0.0, width: 32, scaling: none}
    1: {learning_rate: 0.043, weight_decay: 0.002, dropout: 0.25, input_dropout: 0.5, width: 64, scaling: none}
    2: {learning_rate: 0.016, weight_decay: 0.0005, dropout: 0.25, input_dropout: 0.5, width: 32, scaling: rows}
    3: {learning_rate: 0.042, weight_decay: 0.0044, dropout: 0.5, input_dropout: 0.0, width: 32, scaling: none}
    4: {learning_rate: 0.048, weight_decay: 0.002, dropout: 0.0, input_dropout: 0.5, width: 64, scaling: rows}
    5: {learning_rate: 0.061, weight_decay: 0.0005, dropout: 0.25, input_dropout: 0.5, width: 64, scaling: rows}
    6: {learning_rate: 0.019, weight_decay: 0.00017, dropout: 0.25, input_dropout: 0.5, width: 32, scaling: rows}
    7: {learning_rate: 0.051, weight_decay: 0.0027, dropout: 0.5, input_dropout: 0.5, width: 64, scaling: none}
    8: {learning_rate: 0.062, weight_decay: 2.4e-05, dropout: 0.0, input_dropout: 0.5, width: 32, scaling: none}
    9: {learning_rate: 0.02, weight_decay: 0.0043, dropout: 0.25, input_dropout: 0.5, width: 64, scaling: none}
- name: actor node_classification halfhop_gat
  digest: a0c7d725f105
  settings:
    0: {learning_rate: 0.052, weight_decay: 0.0025, dropout: 0.25, input_dropout: 0.0, width: 64, scaling: rows, alpha: 0.0, p: 1.0}
    1: {learning_rate: 0.022, weight_decay: 7.3e-05, dropout: 0.25, input_dropout: 0.5, width: 64, scaling: none, alpha: 0.0, p: 1.0}
    2: {learning_rate: 0.011, weight_decay: 0.00099, dropout: 0.25, input_dropout: 0.5, width: 64, scaling: none, alpha: 0.0, p: 1.0}
    3: {learning_rate: 0.048, weight_decay: 0.0022, dropout: 0.0, input_dropout: 0.5, width: 32, scaling: rows, alpha: 0.0, p: 1.0}
    4: {learning_rate: 0.026, weight_decay: 0.0039, dropout: 0.5, input_dropout: 0.5, width: 32, scaling: none, alpha: 0.0, p: 1.0}
    5: {learning_rate: 0.014, weight_decay: 2.1e-05, dropout: 0.25, input_dropout: 0.0, width: 64, scaling: rows, alpha: 0.0, p: 1.0}
    6: {learning_rate: 0.068, weight_decay: 0.00016, dropout: 0.5, input_dropout: 0.5, width: 64, scaling: none, alpha: 0.0, p: 1.0}
    7: {learning_rate: 0.024, weight_decay: 0.0027, dropout: 0.0, input_dropout: 0.0, width: 32, scaling: rows, alpha: 0.0, p: 1.0}
    8: {learning_rate: 0.056, weight_decay: 0.0012, dropout: 0.25, input_dropout: 0.5, width: 64, scaling: none, alpha: 1.0, p: 1.0}
    9: {learning_rate: 0.019, weight_decay: 2.1e-05, dropout: 0.5, input_dropout: 0.5, width: 64, scaling: none, alpha: 0.0, p: 0.75}
- name: chameleon node_classification mlp
  digest: 58b882039cbd
  settings:
    0: {learning_rate: 0.066, weight_decay: 0.0038, dropout: 0.0, input_dropout: 0.5, width: 32, scaling: none}
    1: {learning_rate: 0.019, weight_decay: 3.7e-05, dropout: 0.25, input_dropout: 0.5, width: 64, scaling: none}
    2: {learning_rate: 0.018, weight_decay: 0.0011, dropout: 0.25, input_dropout: 0.5, width: 32, scaling: none}
    3: {learning_rate: 0.052, weight_decay: 0.00013, dropout: 0.25, input_dropout: 0.5, width: 64, scaling: none}
    4: {learning_rate: 0.03, weight_decay: 7.4e-05, dropout: 0.5, input_dropout: 0.5, width: 64, scaling: none}
    5: {learning_rate: 0.011, weight_decay: 1.0e-05, dropout: 0.25, input_dropout: 0.5, width: 32, scaling: none}
    6: {learning_rate: 0.058, weight_decay: 2.7e-05, dropout: 0.5, input_dropout: 0.5, width: 32, scaling: rows}
    7: {learning_rate: 0.011, weight_decay: 0.00039, dropout: 0.5, input_dropout: 0.5, width: 32, scaling: rows}
    8: {learning_rate: 0.02, weight_decay: 1.1e-05, dropout: 0.25, input_dropout: 0.5, width: 64, scaling: none}
    9: {learning_rate: 0.011, weight_decay: 1.7e-05, dropout: 0.25, input_dropout: 0.5, width: 32, scaling: none}
- name: chameleon node_classification gnn_gcn
  digest: b068312af4f3
  settings:
    0: {learning_rate: 0.014, weight_decay: 2.7e-05, dropout: 0.0, input_dropout: 0.0, width: 64, scaling: none}
    1: {learning_rate: 0.016, weight_decay: 6.7e-05, dropout: 0.0, input_dropout: 0.0, width: 64, scaling: none}
    2: {learning_rate: 0.057, weight_decay: 1.7e-05, dropout: 0.0, input_dropout: 0.0, width: 32, scaling: rows}
    3: {learning_rate: 0.05, weight_decay: 1.4e-05, dropout: 0.25, input_dropout: 0.0, width: 64, scaling: none}
    4: {learning_rate: 0.025, weight_decay: 1.3e-05, dropout: 0.5, input_dropout: 0.5, width: 64, scaling: none}
    5: {learning_rate: 0.011, weight_decay: 4.1e-05, dropout: 0.0, input_dropout: 0.5, width: 64, scaling: rows}
    6: {learning_rate: 0.014, weight_decay: 5.1e-05, dropout: 0.0, input_dropout: 0.0, width: 32, scaling: none}
    7: {learning_rate: 0.053, weight_decay: 1.1e-05, dropout: 0.0, input_dropout: 0.5, width: 32, scaling: none}
    8: {learning_rate: 0.031, weight_decay: 2.0e-05, dropout: 0.0, input_dropout: 0.0, width: 64, scaling: none}
    9: {learning_rate: 0.045, weight_decay: 2.6e-05, dropout: 0.25, input_dropout: 0.5, width: 32, scaling: none}
- name: chameleon node_classification halfhop_gcn
  digest: ddab7ad78299
  settings:
    0: {learning_rate: 0.058, weight_decay: 2.2e-05, dropout: 0.25, input_dropout: 0.5, width: 64, scaling: rows, alpha: 1.0, p: 1.0}
    1: {learning_rate: 0.057, weight_decay: 0.0002, dropout: 0.25, input_dropout: 0.5, width: 64, scaling: none, alpha: 1.0, p: 1.0}
    2: {learning_rate: 0.058, weight_decay: 1.5e-05, dropout: 0.25, input_dropout: 0.5, width: 32, scaling: none, alpha: 1.0, p: 1.0}
    3: {learning_rate: 0.058, weight_decay: 2.4e-05, dropout: 0.25, input_dropout: 0.5, width: 64, scaling: rows, alpha: 1.0, p: 1.0}
    4: {learning_rate: 0.034, weight_decay: 0.00081, dropout: 0.25, input_dropout: 0.5, width: 32, scaling: rows, alpha: 1.0, p: 1.0}
    5: {learning_rate: 0.034, weight_decay: 3.2e-05, dropout: 0.5, input_dropout: 0.5, width: 64, scaling: none, alpha: 1.0, p: 0.5}
    6: {learning_rate: 0.048, weight_decay: 2.4e-05, dropout: 0.5, input_dropout: 0.5, width: 64, scaling: none, alpha: 1.0, p: 0.5}
    7: {learning_rate: 0.048, weight_decay: 3.1e-05, dropout: 0.0, input_dropout: 0.5, width: 32, scaling: none, alpha: 1.0, p: 1.0}
    8: {learning_rate: 0.043, weight_decay: 9.2e-05, dropout: 0.5, input_dropout: 0.5, width: 64, scaling: rows, alpha: 1.0, p: 1.0}
    9: {learning_rate: 0.054, weight_decay: 3.8e-05, dropout: 0.25, input_dropout: 0.0, width: 32, scaling: rows, alpha: 1.0, p: 0.5}
- name: chameleon node_classification gnn_sage
  digest: eed9d5c8167e
  settings:
    0: {learning_rate: 0.019, weight_decay: 0.00074, dropout: 0.0, input_dropout: 0.5, width: 64, scaling: none}
    1: {learning_rate: 0.01, weight_decay: 1.5e-05, dropout: 0.5, input_dropout: 0.0, width: 64, scaling: none}
    2: {learning_rate: 0.015, weight_decay: 0.00013, dropout: 0.5, input_dropout: 0.5, width: 32, scaling: none}
    3: {learning_rate: 0.016, weight_decay: 9.5e-05, dropout: 0.25, input_dropout: 0.5, width: 64, scaling: none}
    4: {learning_rate: 0.03, weight_decay: 7.4e-05, dropout: 0.5, input_dropout: 0.5, width: 64, scaling: none}
    5: {learning_rate: 0.015, weight_decay: 2.5e-05, dropout: 0.25, input_dropout: 0.5, width: 32, scaling: none}
    6: {learning_rate: 0.065, weight_decay: 6.0e-05, dropout: 0.25, input_dropout: 0.5, width: 64, scaling: rows}
    7: {learning_rate: 0.016, weight_decay: 7.4e-05, dropout: 0.0, input_dropout: 0.5, width: 64, scaling: none}
    8: {learning_rate: 0.02, weight_decay: 1.1e-05, dropout: 0.25, input_dropout: 0.5, width: 64, scaling: none}
    9: {learning_rate: 0.059, weight_decay: 1.6e-05, dropout: 0.25, input_dropout: 0.5, width: 32, scaling: none}
- name: chameleon node_classification halfhop_sage
  digest: b03305352f35
  settings:
    0: {learning_rate: 0.012, weight_decay: 5.4e-05, dropout: 0.0, input_dropout: 0.5, width: 64, scaling: rows, alpha: 1.0, p: 0.75}
    1: {learning_rate: 0.042, weight_decay: 1.0e-05, dropout: 0.25, input_dropout: 0.5, width: 32, scaling: none, alpha: 1.0, p: 1.0}
    2: {learning_rate: 0.023, weight_decay: 3.4e-05, dropout: 0.25, input_dropout: 0.5, width: 64, scaling: none, alpha: 1.0, p: 1.0}
    3: {learning_rate: 0.017, weight_decay: 0.00018, dropout: 0.25, input_dropout: 0.5, width: 32, scaling: rows, alpha: 1.0, p: 0.75}
    4: {learning_rate: 0.035, weight_decay: 0.00014, dropout: 0.25, input_dropout: 0.5, width: 64, scaling: rows, alpha: 1.0, p: 1.0}
    5: {learning_rate: 0.014, weight_decay: 8.8e-05, dropout: 0.5, input_dropout: 0.5, width: 64, scaling: none, alpha: 1.0, p: 0.75}
    6: {learning_rate: 0.037, weight_decay: 6.1e-05, dropout: 0.5, input_dropout: 0.5, width: 64, scaling: none, alpha: 1.0, p: 0.5}
    7: {learning_rate: 0.012, weight_decay: 1.6e-05, dropout: 0.25, input_dropout: 0.5, width: 64, scaling: none, alpha: 1.0, p: 1.0}
    8: {learning_rate: 0.037, weight_decay: 1.3e-05, dropout: 0.5, input_dropout: 0.5, width: 64, scaling: none, alpha: 1.0, p: 1.0}
    9: {learning_rate: 0.01, weight_decay: 3.8e-05, dropout: 0.0, input_dropout: 0.5, width: 64, scaling: rows, alpha: 1.0, p: 0.75}
- name: chameleon node_classification gnn_gat
  digest: 4a9a25899daa
  settings:
    0: {learning_rate: 0.016, weight_decay: 3.3e-05, dropout: 0.0, input_dropout: 0.5, width: 64, scaling: none}
    1: {learning_rate: 0.01, weight_decay: 0.0005, dropout: 0.5, input_dropout: 0.0, width: 64, scaling: none}
    2: {learning_rate: 0.052, weight_decay: 5.7e-05, dropout: 0.25, input_dropout: 0.0, width: 32, scaling: rows}
    3: {learning_rate: 0.025, weight_decay: 1.4e-05, dropout: 0.5, input_dropout: 0.0, width: 64, scaling: none}
    4: {learning_rate: 0.03, weight_decay: 7.4e-05, dropout: 0.5, input_dropout: 0.5, width: 64, scaling: none}
    5: {learning_rate: 0.016, weight_decay: 2.2e-05, dropout: 0.0, input_dropout: 0.0, width: 32, scaling: rows}
    6: {learning_rate: 0.03, weight_decay: 2.0e-05, dropout: 0.25, input_dropout: 0.5, width: 32, scaling: rows}
    7: {learning_rate: 0.013, weight_decay: 0.00053, dropout: 0.0, input_dropout: 0.0, width: 32, scaling: none}
    8: {learning_rate: 0.016, weight_decay: 2.6e-05, dropout: 0.25, input_dropout: 0.5, width: 64, scaling: none}
    9: {learning_rate: 0.025, weight_decay: 5.2e-05, dropout: 0.5, input_dropout: 0.0, width: 64, scaling: none}
- name: chameleon node_classification halfhop_gat
  digest: d9bfb99af363
  settings:
    0: {learning_rate: 0.023, weight_decay: 0.00012, dropout: 0.5, input_dropout: 0.5, width: 64, scaling: rows, alpha: 1.0, p: 0.75}
    1: {learning_rate: 0.041, weight_decay: 0.00024, dropout: 0.0, input_dropout: 0.5, width: 32, scaling: none, alpha: 1.0, p: 0.5}
    2: {learning_rate: 0.012, weight_decay: 4.2e-05, dropout: 0.0, input_dropout: 0.5, width: 32, scaling: none, alpha: 1.0, p: 0.75}
    3: {learning_rate: 0.014, weight_decay: 1.8e-05, dropout: 0.25, input_dropout: 0.5, width: 32, scaling: rows, alpha: 1.0, p: 0.75}
    4: {learning_rate: 0.023, weight_decay: 0.00011, dropout: 0.0, input_dropout: 0.5, width: 32, scaling: rows, alpha: 1.0, p: 0.75}
    5: {learning_rate: 0.014, weight_decay: 3.1e-05, dropout: 0.5, input_dropout: 0.5, width: 64, scaling: rows, alpha: 1.0, p: 0.5}
    6: {learning_rate: 0.035, weight_decay: 9.0e-05, dropout: 0.25, input_dropout: 0.0, width: 64, scaling: none, alpha: 1.0, p: 0.5}
    7: {learning_rate: 0.023, weight_decay: 0.0015, dropout: 0.0, input_dropout: 0.5, width: 64, scaling: none, alpha: 1.0, p: 0.5}
    8: {learning_rate: 0.036, weight_decay: 0.00014, dropout: 0.5, input_dropout: 0.5, width: 32, scaling: rows, alpha: 1.0, p: 0.5}
    9: {learning_rate: 0.054, weight_decay: 0.00021, dropout: 0.5, input_dropout: 0.5, width: 32, scaling: rows, alpha: 1.0, p: 0.5}
- name: squirrel node_classification mlp
  digest: 43fae1840657
  settings:
    0: {learning_rate: 0.024, weight_decay: 1.1e-05, dropout: 0.0, input_dropout: 0.5, width: 64, scaling: none}
    1: {learning_rate: 0.023, weight_decay: 0.0014, dropout: 0.25, input_dropout: 0.5, width: 64, scaling: none}
    2: {learning_rate: 0.012, weight_decay: 0.005, dropout: 0.0, input_dropout: 0.5, width: 32, scaling: rows}
    3: {learning_rate: 0.014, weight_decay: 0.003, dropout: 0.25, input_dropout: 0.5, width: 32, scaling: none}
    4: {learning_rate: 0.018, weight_decay: 1.2e-05, dropout: 0.0, input_dropout: 0.5, width: 64, scaling: none}
    5: {learning_rate: 0.015, weight_decay: 0.0041, dropout: 0.25, input_dropout: 0.5, width: 32, scaling: none}
    6: {learning_rate: 0.044, weight_decay: 1.2e-05, dropout: 0.5, input_dropout: 0.0, width: 64, scaling: none}
    7: {learning_rate: 0.059, weight_decay: 0.0032, dropout: 0.25, input_dropout: 0.0, width: 64, scaling: none}
    8: {learning_rate: 0.055, weight_decay: 0.008, dropout: 0.0, input_dropout: 0.5, width: 64, scaling: rows}
    9: {learning_rate: 0.01, weight_decay: 0.00032, dropout: 0.0, input_dropout: 0.5, width: 32, scaling: none}
- name: squirrel node_classification gnn_gcn
  digest: 2cc70442c735
  settings:
    0: {learning_rate: 0.028, weight_decay: 1.9e-05, dropout: 0.5, input_dropout: 0.0, width: 64, scaling: none}
    1: {learning_rate: 0.01, weight_decay: 1.5e-05, dropout: 0.5, input_dropout: 0.0, width: 64, scaling: none}
    2: {learning_rate: 0.023, weight_decay: 1.2e-05, dropout: 0.0, input_dropout: 0.0, width: 32, scaling: rows}
    3: {learning_rate: 0.025, weight_decay: 1.4e-05, dropout: 0.5, input_dropout: 0.0, width: 64, scaling: none}
    4: {learning_rate: 0.044, weight_decay: 3.9e-05, dropout: 0.25, input_dropout: 0.0, width: 64, scaling: none}
    5: {learning_rate: 0.011, weight_decay: 1.0e-05, dropout: 0.25, input_dropout: 0.0, width: 32, scaling: none}
    6: {learning_rate: 0.014, weight_decay: 5.1e-05, dropout: 0.0, input_dropout: 0.0, width: 32, scaling: none}
    7: {learning_rate: 0.019, weight_decay: 1.0e-05, dropout: 0.0, input_dropout: 0.0, width: 64, scaling: none}
    8: {learning_rate: 0.036, weight_decay: 1.2e-05, dropout: 0.5, input_dropout: 0.0, width: 64, scaling: none}
    9: {learning_rate: 0.011, weight_decay: 2.1e-05, dropout: 0.5, input_dropout: 0.0, width: 64, scaling: none}
- name: squirrel node_classification halfhop_gcn
  digest: 6e1629f8a51b
  settings:
    0: {learning_rate: 0.012, weight_decay: 0.00091, dropout: 0.5, input_dropout: 0.0, width: 32, scaling: rows, alpha: 1.0, p: 0.5}
    1: {learning_rate: 0.047, weight_decay: 2.8e-05, dropout: 0.5, input_dropout: 0.5, width: 64, scaling: none, alpha: 1.0, p: 1.0}
    2: {learning_rate: 0.052, weight_decay: 1.7e-05, dropout: 0.0, input_dropout: 0.5, width: 32, scaling: rows, alpha: 1.0, p: 0.75}
    3: {learning_rate: 0.068, weight_decay: 0.00023, dropout: 0.0, input_dropout: 0.0, width: 32, scaling: none, alpha: 1.0, p: 1.0}
    4: {learning_rate: 0.054, weight_decay: 1.2e-05, dropout: 0.5, input_dropout: 0.5, width: 32, scaling: rows, alpha: 1.0, p: 0.75}
    5: {learning_rate: 0.029, weight_decay: 3.3e-05, dropout: 0.25, input_dropout: 0.5, width: 64, scaling: rows, alpha: 1.0, p: 1.0}
    6: {learning_rate: 0.019, weight_decay: 0.00012, dropout: 0.5, input_dropout: 0.5, width: 64, scaling: none, alpha: 1.0, p: 0.5}
    7: {learning_rate: 0.051, weight_decay: 0.0005, dropout: 0.5, input_dropout: 0.0, width: 64, scaling: none, alpha: 1.0, p: 1.0}
    8: {learning_rate: 0.024, weight_decay: 0.0085, dropout: 0.5, input_dropout: 0.0, width: 64, scaling: none, alpha: 1.0, p: 1.0}
    9: {learning_rate: 0.016, weight_decay: 0.00031, dropout: 0.0, input_dropout: 0.5, width: 32, scaling: rows, alpha: 1.0, p: 0.5}
- name: squirrel node_classification gnn_sage
  digest: d3ce2f06446b
  settings:
    0: {learning_rate: 0.033, weight_decay: 1.7e-05, dropout: 0.5, input_dropout: 0.5, width: 64, scaling: none}
    1: {learning_rate: 0.023, weight_decay: 0.0014, dropout: 0.25, input_dropout: 0.5, width: 64, scaling: none}
    2: {learning_rate: 0.041, weight_decay: 1.6e-05, dropout: 0.5, input_dropout: 0.5, width: 64, scaling: none}
    3: {learning_rate: 0.04, weight_decay: 1.0e-05, dropout: 0.5, input_dropout: 0.5, width: 32, scaling: none}
    4: {learning_rate: 0.01, weight_decay: 0.00011, dropout: 0.5, input_dropout: 0.0, width: 32, scaling: none}
    5: {learning_rate: 0.011, weight_decay: 1.0e-05, dropout: 0.25, input_dropout: 0.5, width: 32, scaling: none}
    6: {learning_rate: 0.015, weight_decay: 1.8e-05, dropout: 0.0, input_dropout: 0.5, width: 64, scaling: rows}
    7: {learning_rate: 0.048, weight_decay: 0.00014, dropout: 0.5, input_dropout: 0.5, width: 32, scaling: rows}
    8: {learning_rate: 0.01, weight_decay: 0.0005, dropout: 0.5, input_dropout: 0.0, width: 64, scaling: none}
    9: {learning_rate: 0.01, weight_decay: 0.00032, dropout: 0.0, input_dropout: 0.5, width: 32, scaling: none}
- name: squirrel node_classification halfhop_sage
  digest: 23e12070ac58
  settings:
    0: {learning_rate: 0.015, weight_decay: 4.6e-05, dropout: 0.5, input_dropout: 0.0, width: 32, scaling: rows, alpha: 1.0, p: 0.5}
    1: {learning_rate: 0.015, weight_decay: 2.1e-05, dropout: 0.5, input_dropout: 0.0, width: 64, scaling: none, alpha: 1.0, p: 0.75}
    2: {learning_rate: 0.011, weight_decay: 2.1e-05, dropout: 0.0, input_dropout: 0.5, width: 64, scaling: rows, alpha: 1.0, p: 0.5}
    3: {learning_rate: 0.016, weight_decay: 2.9e-05, dropout: 0.25, input_dropout: 0.5, width: 32, scaling: rows, alpha: 1.0, p: 0.75}
    4: {learning_rate: 0.011, weight_decay: 3.1e-05, dropout: 0.25, input_dropout: 0.0, width: 64, scaling: rows, alpha: 1.0, p: 0.5}
    5: {learning_rate: 0.07, weight_decay: 0.00032, dropout: 0.5, input_dropout: 0.5, width: 32, scaling: rows, alpha: 1.0, p: 0.75}
    6: {learning_rate: 0.013, weight_decay: 4.3e-05, dropout: 0.5, input_dropout: 0.5, width: 32, scaling: none, alpha: 1.0, p: 1.0}
    7: {learning_rate: 0.034, weight_decay: 1.6e-05, dropout: 0.0, input_dropout: 0.5, width: 64, scaling: none, alpha: 1.0, p: 0.5}
    8: {learning_rate: 0.01, weight_decay: 0.0005, dropout: 0.5, input_dropout: 0.0, width: 64, scaling: none, alpha: 1.0, p: 1.0}
    9: {learning_rate: 0.012, weight_decay: 3.5e-05, dropout: 0.5, input_dropout: 0.0, width: 64, scaling: none, alpha: 1.0, p: 1.0}
- name: squirrel node_classification gnn_gat
  digest: a02ab93824b4
  settings:
    0: {learning_rate: 0.028, weight_decay: 0.00051, dropout: 0.0, input_dropout: 0.5, width: 64, scaling: none}
    1: {learning_rate: 0.01, weight_decay: 1.5e-05, dropout: 0.5, input_dropout: 0.0, width: 64, scaling: none}
    2: {learning_rate: 0.04, weight_decay: 2.8e-05, dropout: 0.0, input_dropout: 0.5, width: 64, scaling: none}
    3: {learning_rate: 0.045, weight_decay: 1.1e-05, dropout: 0.25, input_dropout: 0.0, width: 64, scaling: none}
    4: {learning_rate: 0.01, weight_decay: 0.0005, dropout: 0.5, input_dropout: 0.0, width: 64, scaling: none}
    5: {learning_rate: 0.046, weight_decay: 0.0001, dropout: 0.0, input_dropout: 0.0, width: 64, scaling: none}
    6: {learning_rate: 0.062, weight_decay: 6.1e-05, dropout: 0.0, input_dropout: 0.0, width: 32, scaling: none}
    7: {learning_rate: 0.045, weight_decay: 0.00013, dropout: 0.5, input_dropout: 0.0, width: 64, scaling: none}
    8: {learning_rate: 0.01, weight_decay: 0.0005, dropout: 0.5, input_dropout: 0.0, width: 64, scaling: none}
    9: {learning_rate: 0.034, weight_decay: 0.00016, dropout: 0.5, input_dropout: 0.0, width: 64, scaling: none}
- name: squirrel node_classification halfhop_gat
  digest: f751afe57db2
  settings:
    0: {learning_rate: 0.062, weight_decay: 0.0016, dropout: 0.0, input_dropout: 0.0, width: 32, scaling: none, alpha: 0.0, p: 0.5}
    1: {learning_rate: 0.056, weight_decay: 0.00061, dropout: 0.25, input_dropout: 0.0, width: 32, scaling: none, alpha: 1.0, p: 0.5}
    2: {learning_rate: 0.011, weight_decay: 2.1e-05, dropout: 0.0, input_dropout: 0.5, width: 64, scaling: rows, alpha: 1.0, p: 0.5}
    3: {learning_rate: 0.032, weight_decay: 1.2e-05, dropout: 0.0, input_dropout: 0.0, width: 64, scaling: rows, alpha: 1.0, p: 0.5}
    4: {learning_rate: 0.025, weight_decay: 0.00019, dropout: 0.5, input_dropout: 0.0, width: 64, scaling: rows, alpha: 1.0, p: 0.75}
    5: {learning_rate: 0.042, weight_decay: 0.0004, dropout: 0.0, input_dropout: 0.5, width: 64, scaling: none, alpha: 1.0, p: 1.0}
    6: {learning_rate: 0.039, weight_decay: 2.0e-05, dropout: 0.25, input_dropout: 0.0, width: 64, scaling: none, alpha: 1.0, p: 0.5}
    7: {learning_rate: 0.026, weight_decay: 6.6e-05, dropout: 0.0, input_dropout: 0.5, width: 32, scaling: none, alpha: 1.0, p: 1.0}
    8: {learning_rate: 0.038, weight_decay: 1.4e-05, dropout: 0.25, input_dropout: 0.5, width: 64, scaling: none, alpha: 1.0, p: 1.0}
    9: {learning_rate: 0.025, weight_decay: 7.1e-05, dropout: 0.5, input_dropout: 0.5, width: 64, scaling: none, alpha: 1.0, p: 1.0}
- name: chameleon_filtered node_classification mlp
  digest: d77154daa1b9
  settings:
    0: {learning_rate: 0.015, weight_decay: 5.2e-05, dropout: 0.5, input_dropout: 0.5, width: 32, scaling: none}
    1: {learning_rate: 0.021, weight_decay: 0.0021, dropout: 0.0, input_dropout: 0.5, width: 32, scaling: none}
    2: {learning_rate: 0.039, weight_decay: 2.8e-05, dropout: 0.5, input_dropout: 0.0, width: 64, scaling: none}
    3: {learning_rate: 0.043, weight_decay: 0.0024, dropout: 0.0, input_dropout: 0.5, width: 64, scaling: none}
    4: {learning_rate: 0.015, weight_decay: 0.0098, dropout: 0.0, input_dropout: 0.5, width: 32, scaling: none}
    5: {learning_rate: 0.015, weight_decay: 0.0041, dropout: 0.25, input_dropout: 0.5, width: 32, scaling: none}
    6: {learning_rate: 0.015, weight_decay: 8.7e-05, dropout: 0.25, input_dropout: 0.5, width: 64, scaling: none}
    7: {learning_rate: 0.059, weight_decay: 0.0034, dropout: 0.0, input_dropout: 0.0, width: 64, scaling: none}
    8: {learning_rate: 0.044, weight_decay: 0.0066, dropout: 0.25, input_dropout: 0.0, width: 64, scaling: none}
    9: {learning_rate: 0.012, weight_decay: 0.00049, dropout: 0.0, input_dropout: 0.5, width: 32, scaling: none}
- name: chameleon_filtered node_classification gnn_gcn
  digest: c86709bd1535
  settings:
    0: {learning_rate: 0.029, weight_decay: 0.0014, dropout: 0.0, input_dropout: 0.0, width: 64, scaling: rows}
    1: {learning_rate: 0.012, weight_decay: 0.00034, dropout: 0.25, input_dropout: 0.5, width: 32, scaling: none}
    2: {learning_rate: 0.04, weight_decay: 0.0077, dropout: 0.5, input_dropout: 0.5, width: 32, scaling: none}
    3: {learning_rate: 0.039, weight_decay: 0.0042, dropout: 0.25, input_dropout: 0.5, width: 64, scaling: rows}
    4: {learning_rate: 0.015, weight_decay: 0.0039, dropout: 0.0, input_dropout: 0.5, width: 64, scaling: rows}
    5: {learning_rate: 0.065, weight_decay: 0.0082, dropout: 0.0, input_dropout: 0.5, width: 32, scaling: none}
    6: {learning_rate: 0.06, weight_decay: 1.4e-05, dropout: 0.0, input_dropout: 0.0, width: 32, scaling: rows}
    7: {learning_rate: 0.059, weight_decay: 0.0026, dropout: 0.0, input_dropout: 0.0, width: 64, scaling: none}
    8: {learning_rate: 0.067, weight_decay: 0.008, dropout: 0.5, input_dropout: 0.0, width: 64, scaling: none}
    9: {learning_rate: 0.056, weight_decay: 0.0012, dropout: 0.5, input_dropout: 0.5, width: 64, scaling: rows}
- name: chameleon_filtered node_classification halfhop_gcn
  digest: ac7371825c59
  settings:
    0: {learning_rate: 0.041, weight_decay: 4.7e-05, dropout: 0.5, input_dropout: 0.5, width: 64, scaling: none, alpha: 1.0, p: 0.75}
    1: {learning_rate: 0.04, weight_decay: 0.0011, dropout: 0.25, input_dropout: 0.5, width: 32, scaling: none, alpha: 1.0, p: 1.0}
    2: {learning_rate: 0.039, weight_decay: 0.0029, dropout: 0.5, input_dropout: 0.5, width: 32, scaling: rows, alpha: 1.0, p: 0.75}
    3: {learning_rate: 0.014, weight_decay: 0.0042, dropout: 0.5, input_dropout: 0.5, width: 64, scaling: rows, alpha: 1.0, p: 0.5}
    4: {learning_rate: 0.03, weight_decay: 5.3e-05, dropout: 0.25, input_dropout: 0.0, width: 64, scaling: rows, alpha: 1.0, p: 1.0}
    5: {learning_rate: 0.033, weight_decay: 0.0013, dropout: 0.5, input_dropout: 0.5, width: 64, scaling: rows, alpha: 1.0, p: 1.0}
    6: {learning_rate: 0.064, weight_decay: 0.0012, dropout: 0.5, input_dropout: 0.0, width: 32, scaling: none, alpha: 1.0, p: 0.5}
    7: {learning_rate: 0.061, weight_decay: 1.2e-05, dropout: 0.25, input_dropout: 0.5, width: 64, scaling: none, alpha: 0.0, p: 0.5}
    8: {learning_rate: 0.031, weight_decay: 0.00019, dropout: 0.5, input_dropout: 0.0, width: 64, scaling: none, alpha: 1.0, p: 0.5}
    9: {learning_rate: 0.032, weight_decay: 0.00021, dropout: 0.25, input_dropout: 0.0, width: 32, scaling: rows, alpha: 1.0, p: 1.0}
- name: chameleon_filtered node_classification gnn_sage
  digest: b7ab4fac679a
  settings:
    0: {learning_rate: 0.011, weight_decay: 0.0012, dropout: 0.5, input_dropout: 0.0, width: 64, scaling: none}
    1: {learning_rate: 0.019, weight_decay: 3.7e-05, dropout: 0.25, input_dropout: 0.5, width: 64, scaling: none}
    2: {learning_rate: 0.068, weight_decay: 0.00014, dropout: 0.5, input_dropout: 0.0, width: 32, scaling: none}
    3: {learning_rate: 0.01, weight_decay: 0.0005, dropout: 0.5, input_dropout: 0.0, width: 64, scaling: none}
    4: {learning_rate: 0.028, weight_decay: 4.9e-05, dropout: 0.5, input_dropout: 0.5, width: 32, scaling: none}
    5: {learning_rate: 0.021, weight_decay: 2.8e-05, dropout: 0.25, input_dropout: 0.5, width: 32, scaling: none}
    6: {learning_rate: 0.048, weight_decay: 0.00023, dropout: 0.5, input_dropout: 0.0, width: 64, scaling: none}
    7: {learning_rate: 0.026, weight_decay: 0.004, dropout: 0.5, input_dropout: 0.5, width: 32, scaling: none}
    8: {learning_rate: 0.028, weight_decay: 0.00032, dropout: 0.5, input_dropout: 0.0, width: 32, scaling: none}
    9: {learning_rate: 0.012, weight_decay: 2.4e-05, dropout: 0.25, input_dropout: 0.5, width: 32, scaling: none}
- name: chameleon_filtered node_classification halfhop_sage
  digest: 6fecf7901b78
  settings:
    0: {learning_rate: 0.014, weight_decay: 1.3e-05, dropout: 0.5, input_dropout: 0.0, width: 64, scaling: none, alpha: 1.0, p: 0.75}
    1: {learning_rate: 0.049, weight_decay: 1.3e-05, dropout: 0.0, input_dropout: 0.5, width: 32, scaling: none, alpha: 1.0, p: 0.5}
    2: {learning_rate: 0.05, weight_decay: 0.00049, dropout: 0.25, input_dropout: 0.5, width: 64, scaling: none, alpha: 1.0, p: 0.5}
    3: {learning_rate: 0.068, weight_decay: 0.0019, dropout: 0.25, input_dropout: 0.5, width: 32, scaling: none, alpha: 1.0, p: 1.0}
    4: {learning_rate: 0.019, weight_decay: 0.0033, dropout: 0.0, input_dropout: 0.5, width: 32, scaling: none, alpha: 1.0, p: 0.5}
    5: {learning_rate: 0.07, weight_decay: 0.00041, dropout: 0.5, input_dropout: 0.0, width: 32, scaling: none, alpha: 1.0, p: 0.75}
    6: {learning_rate: 0.025, weight_decay: 0.007, dropout: 0.5, input_dropout: 0.0, width: 32, scaling: none, alpha: 1.0, p: 0.5}
    7: {learning_rate: 0.023, weight_decay: 0.0015, dropout: 0.0, input_dropout: 0.5, width: 64, scaling: none, alpha: 1.0, p: 0.5}
    8: {learning_rate: 0.034, weight_decay: 0.0016, dropout: 0.5, input_dropout: 0.5, width: 32, scaling: none, alpha: 1.0, p: 1.0}
    9: {learning_rate: 0.016, weight_decay: 0.0042, dropout: 0.0, input_dropout: 0.5, width: 32, scaling: rows, alpha: 1.0, p: 0.75}
- name: chameleon_filtered node_classification gnn_gat
  digest: 19276d830f97
  settings:
    0: {learning_rate: 0.013, weight_decay: 9.2e-05, dropout: 0.25, input_dropout: 0.0, width: 32, scaling: rows}
    1: {learning_rate: 0.012, weight_decay: 0.00088, dropout: 0.25, input_dropout: 0.5, width: 32, scaling: rows}
    2: {learning_rate: 0.027, weight_decay: 0.0066, dropout: 0.25, input_dropout: 0.5, width: 64, scaling: none}
    3: {learning_rate: 0.029, weight_decay: 0.0013, dropout: 0.5, input_dropout: 0.0, width: 32, scaling: none}
    4: {learning_rate: 0.054, weight_decay: 0.00089, dropout: 0.5, input_dropout: 0.0, width: 32, scaling: rows}
    5: {learning_rate: 0.042, weight_decay: 1.4e-05, dropout: 0.0, input_dropout: 0.5, width: 64, scaling: rows}
    6: {learning_rate: 0.016, weight_decay: 1.4e-05, dropout: 0.0, input_dropout: 0.5, width: 32, scaling: rows}
    7: {learning_rate: 0.059, weight_decay: 0.002, dropout: 0.25, input_dropout: 0.5, width: 64, scaling: none}
    8: {learning_rate: 0.031, weight_decay: 2.3e-05, dropout: 0.5, input_dropout: 0.5, width: 64, scaling: none}
    9: {learning_rate: 0.05, weight_decay: 0.00025, dropout: 0.5, input_dropout: 0.5, width: 32, scaling: rows}
- name: chameleon_filtered node_classification halfhop_gat
  digest: d30d16a4420d
  settings:
    0: {learning_rate: 0.061, weight_decay: 0.00034, dropout: 0.0, input_dropout: 0.5, width: 64, scaling: none, alpha: 1.0, p: 1.0}
    1: {learning_rate: 0.046, weight_decay: 0.0017, dropout: 0.5, input_dropout: 0.5, width: 64, scaling: none, alpha: 1.0, p: 0.5}
    2: {learning_rate: 0.068, weight_decay: 0.0051, dropout: 0.0, input_dropout: 0.5, width: 64, scaling: none, alpha: 1.0, p: 1.0}
    3: {learning_rate: 0.014, weight_decay: 7.3e-05, dropout: 0.25, input_dropout: 0.5, width: 64, scaling: none, alpha: 1.0, p: 0.75}
    4: {learning_rate: 0.023, weight_decay: 0.0025, dropout: 0.25, input_dropout: 0.5, width: 64, scaling: rows, alpha: 1.0, p: 1.0}
    5: {learning_rate: 0.058, weight_decay: 1.0e-05, dropout: 0.25, input_dropout: 0.0, width: 32, scaling: none, alpha: 1.0, p: 1.0}
    6: {learning_rate: 0.049, weight_decay: 0.0009, dropout: 0.25, input_dropout: 0.5, width: 64, scaling: none, alpha: 1.0, p: 0.75}
    7: {learning_rate: 0.059, weight_decay: 0.00014, dropout: 0.0, input_dropout: 0.5, width: 64, scaling: none, alpha: 1.0, p: 1.0}
    8: {learning_rate: 0.024, weight_decay: 0.0068, dropout: 0.5, input_dropout: 0.0, width: 64, scaling: none, alpha: 1.0, p: 1.0}
    9: {learning_rate: 0.056, weight_decay: 2.5e-05, dropout: 0.25, input_dropout: 0.5, width: 64, scaling: none, alpha: 1.0, p: 0.75}
- name: squirrel_filtered node_classification mlp
  digest: 532e182e7003
  settings:
    0: {learning_rate: 0.04, weight_decay: 0.0025, dropout: 0.0, input_dropout: 0.0, width: 64, scaling: rows}
    1: {learning_rate: 0.026, weight_decay: 0.0037, dropout: 0.5, input_dropout: 0.5, width: 32, scaling: none}
    2: {learning_rate: 0.011, weight_decay: 0.0054, dropout: 0.5, input_dropout: 0.5, width: 64, scaling: none}
    3: {learning_rate: 0.054, weight_decay: 0.0092, dropout: 0.5, input_dropout: 0.0, width: 64, scaling: none}
    4: {learning_rate: 0.011, weight_decay: 0.0093, dropout: 0.5, input_dropout: 0.0, width: 64, scaling: none}
    5: {learning_rate: 0.039, weight_decay: 0.0077, dropout: 0.0, input_dropout: 0.5, width: 32, scaling: none}
    6: {learning_rate: 0.012, weight_decay: 0.0084, dropout: 0.0, input_dropout: 0.0, width: 32, scaling: none}
    7: {learning_rate: 0.013, weight_decay: 0.0055, dropout: 0.5, input_dropout: 0.5, width: 32, scaling: rows}
    8: {learning_rate: 0.041, weight_decay: 0.0053, dropout: 0.25, input_dropout: 0.0, width: 64, scaling: rows}
    9: {learning_rate: 0.01, weight_decay: 0.00032, dropout: 0.0, input_dropout: 0.5, width: 32, scaling: none}
- name: squirrel_filtered node_classification gnn_gcn
  digest: a026f6c3aaa5
  settings:
    0: {learning_rate: 0.068, weight_decay: 0.0013, dropout: 0.25, input_dropout: 0.5, width: 64, scaling: rows}
    1: {learning_rate: 0.045, weight_decay: 0.0022, dropout: 0.0, input_dropout: 0.5, width: 32, scaling: rows}
    2: {learning_rate: 0.07, weight_decay: 0.0025, dropout: 0.5, input_dropout: 0.5, width: 32, scaling: none}
    3: {learning_rate: 0.014, weight_decay: 0.003, dropout: 0.25, input_dropout: 0.5, width: 32, scaling: none}
    4: {learning_rate: 0.026, weight_decay: 0.0025, dropout: 0.25, input_dropout: 0.5, width: 32, scaling: rows}
    5: {learning_rate: 0.066, weight_decay: 0.0028, dropout: 0.0, input_dropout: 0.0, width: 64, scaling: none}
    6: {learning_rate: 0.052, weight_decay: 0.0032, dropout: 0.5, input_dropout: 0.5, width: 32, scaling: rows}
    7: {learning_rate: 0.059, weight_decay: 0.0032, dropout: 0.25, input_dropout: 0.0, width: 64, scaling: none}
    8: {learning_rate: 0.029, weight_decay: 0.0019, dropout: 0.0, input_dropout: 0.5, width: 32, scaling: rows}
    9: {learning_rate: 0.051, weight_decay: 0.0048, dropout: 0.25, input_dropout: 0.0, width: 64, scaling: rows}
- name: squirrel_filtered node_classification halfhop_gcn
  digest: c406582f097b
  settings:
    0: {learning_rate: 0.021, weight_decay: 0.0071, dropout: 0.25, input_dropout: 0.5, width: 32, scaling: rows, alpha: 0.0, p: 1.0}
    1: {learning_rate: 0.031, weight_decay: 0.0075, dropout: 0.5, input_dropout: 0.5, width: 64, scaling: none, alpha: 1.0, p: 1.0}
    2: {learning_rate: 0.019, weight_decay: 0.0044, dropout: 0.0, input_dropout: 0.5, width: 32, scaling: rows, alpha: 1.0, p: 0.75}
    3: {learning_rate: 0.056, weight_decay: 0.0015, dropout: 0.5, input_dropout: 0.5, width: 32, scaling: rows, alpha: 1.0, p: 0.75}
    4: {learning_rate: 0.066, weight_decay: 0.0014, dropout: 0.5, input_dropout: 0.5, width: 64, scaling: rows, alpha: 0.0, p: 0.5}
    5: {learning_rate: 0.015, weight_decay: 0.0057, dropout: 0.5, input_dropout: 0.0, width: 32, scaling: none, alpha: 1.0, p: 0.75}
    6: {learning_rate: 0.013, weight_decay: 0.0021, dropout: 0.5, input_dropout: 0.5, width: 32, scaling: rows, alpha: 1.0, p: 0.75}
    7: {learning_rate: 0.034, weight_decay: 0.0011, dropout: 0.5, input_dropout: 0.5, width: 64, scaling: rows, alpha: 1.0, p: 0.75}
    8: {learning_rate: 0.048, weight_decay: 0.0045, dropout: 0.5, input_dropout: 0.5, width: 64, scaling: rows, alpha: 1.0, p: 0.75}
    9: {learning_rate: 0.029, weight_decay: 0.0013, dropout: 0.5, input_dropout: 0.5, width: 64, scaling: rows, alpha: 0.0, p: 0.75}
- name: squirrel_filtered node_classification gnn_sage
  digest: b3398f633caf
  settings:
    0: {learning_rate: 0.064, weight_decay: 0.0086, dropout: 0.5, input_dropout: 0.5, width: 32, scaling: none}
    1: {learning_rate: 0.018, weight_decay: 4.6e-05, dropout: 0.25, input_dropout: 0.5, width: 64, scaling: none}
    2: {learning_rate: 0.01, weight_decay: 0.0005, dropout: 0.5, input_dropout: 0.0, width: 64, scaling: none}
    3: {learning_rate: 0.049, weight_decay: 0.0012, dropout: 0.0, input_dropout: 0.0, width: 64, scaling: none}
    4: {learning_rate: 0.011, weight_decay: 0.0093, dropout: 0.5, input_dropout: 0.0, width: 64, scaling: none}
    5: {learning_rate: 0.012, weight_decay: 0.0066, dropout: 0.25, input_dropout: 0.5, width: 32, scaling: none}
    6: {learning_rate: 0.033, weight_decay: 0.00019, dropout: 0.25, input_dropout: 0.5, width: 64, scaling: none}
    7: {learning_rate: 0.021, weight_decay: 0.0089, dropout: 0.0, input_dropout: 0.5, width: 32, scaling: none}
    8: {learning_rate: 0.064, weight_decay: 0.008, dropout: 0.5, input_dropout: 0.0, width: 32, scaling: none}
    9: {learning_rate: 0.042, weight_decay: 6.9e-05, dropout: 0.25, input_dropout: 0.0, width: 32, scaling: none}
- name: squirrel_filtered node_classification halfhop_sage
  digest: a35a7b42dfb6
  settings:
    0: {learning_rate: 0.01, weight_decay: 0.0005, dropout: 0.5, input_dropout: 0.0, width: 64, scaling: none, alpha: 1.0, p: 1.0}
    1: {learning_rate: 0.031, weight_decay: 0.0075, dropout: 0.5, input_dropout: 0.5, width: 64, scaling: none, alpha: 1.0, p: 1.0}
    2: {learning_rate: 0.011, weight_decay: 2.1e-05, dropout: 0.0, input_dropout: 0.5, width: 64, scaling: rows, alpha: 1.0, p: 0.5}
    3: {learning_rate: 0.045, weight_decay: 0.0039, dropout: 0.5, input_dropout: 0.0, width: 64, scaling: none, alpha: 1.0, p: 1.0}
    4: {learning_rate: 0.063, weight_decay: 0.0071, dropout: 0.5, input_dropout: 0.5, width: 64, scaling: rows, alpha: 0.0, p: 0.5}
    5: {learning_rate: 0.014, weight_decay: 4.4e-05, dropout: 0.5, input_dropout: 0.5, width: 32, scaling: none, alpha: 1.0, p: 0.75}
    6: {learning_rate: 0.055, weight_decay: 0.003, dropout: 0.5, input_dropout: 0.0, width: 32, scaling: none, alpha: 1.0, p: 0.5}
    7: {learning_rate: 0.01, weight_decay: 0.0005, dropout: 0.5, input_dropout: 0.0, width: 64, scaling: none, alpha: 1.0, p: 1.0}
    8: {learning_rate: 0.051, weight_decay: 0.00018, dropout: 0.5, input_dropout: 0.0, width: 64, scaling: none, alpha: 1.0, p: 1.0}
    9: {learning_rate: 0.01, weight_decay: 0.0005, dropout: 0.5, input_dropout: 0.0, width: 64, scaling: none, alpha: 1.0, p: 1.0}
- name: squirrel_filtered node_classification gnn_gat
  digest: 41dc41138c2b
  settings:
    0: {learning_rate: 0.028, weight_decay: 0.00051, dropout: 0.0, input_dropout: 0.5, width: 64, scaling: none}
    1: {learning_rate: 0.016, weight_decay: 0.0017, dropout: 0.25, input_dropout: 0.5, width: 32, scaling: rows}
    2: {learning_rate: 0.057, weight_decay: 0.00025, dropout: 0.25, input_dropout: 0.0, width: 32, scaling: none}
    3: {learning_rate: 0.05, weight_decay: 1.8e-05, dropout: 0.5, input_dropout: 0.5, width: 32, scaling: none}
    4: {learning_rate: 0.066, weight_decay: 0.00044, dropout: 0.0, input_dropout: 0.5, width: 64, scaling: rows}
    5: {learning_rate: 0.042, weight_decay: 0.00021, dropout: 0.25, input_dropout: 0.0, width: 32, scaling: none}
    6: {learning_rate: 0.027, weight_decay: 0.00052, dropout: 0.0, input_dropout: 0.5, width: 32, scaling: none}
    7: {learning_rate: 0.06, weight_decay: 0.00044, dropout: 0.5, input_dropout: 0.5, width: 32, scaling: rows}
    8: {learning_rate: 0.064, weight_decay: 0.008, dropout: 0.5, input_dropout: 0.0, width: 32, scaling: none}
    9: {learning_rate: 0.049, weight_decay: 4.6e-05, dropout: 0.5, input_dropout: 0.5, width: 64, scaling: none}
- name: squirrel_filtered node_classification halfhop_gat
  digest: eb6f94982c62
  settings:
    0: {learning_rate: 0.044, weight_decay: 0.0013, dropout: 0.5, input_dropout: 0.5, width: 64, scaling: none, alpha: 1.0, p: 0.5}
    1: {learning_rate: 0.03, weight_decay: 0.002, dropout: 0.0, input_dropout: 0.5, width: 64, scaling: none, alpha: 1.0, p: 1.0}
    2: {learning_rate: 0.011, weight_decay: 0.00099, dropout: 0.25, input_dropout: 0.5, width: 64, scaling: none, alpha: 0.0, p: 1.0}
    3: {learning_rate: 0.024, weight_decay: 3.7e-05, dropout: 0.5, input_dropout: 0.0, width: 64, scaling: none, alpha: 1.0, p: 1.0}
    4: {learning_rate: 0.066, weight_decay: 0.0014, dropout: 0.5, input_dropout: 0.5, width: 64, scaling: rows, alpha: 0.0, p: 0.5}
    5: {learning_rate: 0.042, weight_decay: 0.0004, dropout: 0.0, input_dropout: 0.5, width: 64, scaling: none, alpha: 1.0, p: 1.0}
    6: {learning_rate: 0.055, weight_decay: 0.003, dropout: 0.5, input_dropout: 0.0, width: 32, scaling: none, alpha: 1.0, p: 0.5}
    7: {learning_rate: 0.023, weight_decay: 0.0015, dropout: 0.0, input_dropout: 0.5, width: 64, scaling: none, alpha: 1.0, p: 0.5}
    8: {learning_rate: 0.041, weight_decay: 0.0055, dropout: 0.25, input_dropout: 0.5, width: 64, scaling: none, alpha: 1.0, p: 0.75}
    9: {learning_rate: 0.058, weight_decay: 0.0068, dropout: 0.25, input_dropout: 0.5, width: 64, scaling: none, alpha: 1.0, p: 0.75}
