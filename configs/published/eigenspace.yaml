# src/netspectra/report/claims.py defines the format.
source: GraphSpec (github.com/mdindoost/GraphSpec), by its result files
runs: 10

tables:
  - &figures
    title: GraphSpec's projections
    protocol: original_sizes
    metric: accuracy
    tolerance: 2
    difference: >-
      The same split and settings. GraphSpec reports the best test accuracy over the epochs, and we the last
      epoch's. Our basis has only as many columns as the attributes' rank.
    figures:
      cora: {"eigenspace[ratio=0.25]": 76.88, "eigenspace[ratio=1]": 75.24, "random_projection[ratio=0.25]": 49.2}
      citeseer: {"eigenspace[ratio=0.25]": 62.96, "eigenspace[ratio=1]": 61.96, "random_projection[ratio=0.25]": 49.9}
      pubmed: {"eigenspace[ratio=0.25]": 79.62, "eigenspace[ratio=1]": 75.99, "random_projection[ratio=0.25]": 68.9}
  - <<: *figures
    title: GraphSpec's baselines
    protocol: original
    difference: >-
      The same split and settings. GraphSpec reports the best test accuracy over the epochs, and we the last
      epoch's.
    figures:
      cora: {standardised_mlp: 68.07, gnn_gcn: 86.52}
      citeseer: {standardised_mlp: 66.79, gnn_gcn: 74.82}
      pubmed: {standardised_mlp: 79.86, gnn_gcn: 84.68}
  - <<: *figures
    title: GraphSpec's strategies
    protocol: original_strategies
    figures:
      cora:
        "eigenspace[ratio=1,strategy=inverse_eigenvalue]": 76.5
        "eigenspace[ratio=1,strategy=direct_weighting]": 69.7
        "eigenspace[ratio=1,strategy=no_scaling]": 42.5
        "eigenspace[ratio=1,strategy=match_input_std]": 40.3
        "eigenspace[ratio=1,strategy=standardize]": 39.2
        "eigenspace[ratio=1,strategy=sqrt_n]": 38.6
        "eigenspace[ratio=1,strategy=sqrt_eigenvalue]": 24.3
  - <<: *figures
    title: GraphSpec's figures, with the epoch chosen on validation
    protocol: original_epochs
    difference: >-
      The same split and settings. GraphSpec chooses the epoch on the test nodes. We choose it on the validation
      nodes, and then train that long on both them and the training nodes.
    figures:
      cora: {standardised_mlp: 68.07, eigenspace: 76.88, gnn_gcn: 86.52}
      citeseer: {standardised_mlp: 66.79, eigenspace: 62.96, gnn_gcn: 74.82}
      pubmed: {standardised_mlp: 79.86, eigenspace: 79.62, gnn_gcn: 84.68}

claims:
  - &quarter
    says: The eigenspace beats a random projection of the same size.
    difference: At a quarter of the columns, with GraphSpec's settings.
    protocol: original_sizes
    datasets: [cora, citeseer, pubmed]
    subject: {method: "eigenspace[ratio=0.25]"}
    rivals: [{method: "random_projection[ratio=0.25]"}]
    significantly: true
  - <<: *quarter
    says: On Cora, the eigenspace beats the same MLP on all the attributes.
    datasets: [cora]
    rivals: [{method: standardised_mlp, protocol: original}]
  - <<: *quarter
    says: A quarter of the columns has a higher mean accuracy than all of them.
    difference: With GraphSpec's settings.
    rivals: [{method: "eigenspace[ratio=1]"}]
    significantly: false
    gains: 0
  - says: Weighting by inverse eigenvalues is the best of the seven strategies on Cora.
    protocol: original_strategies
    datasets: [cora]
    subject: {method: "eigenspace[ratio=1,strategy=inverse_eigenvalue]"}
    rivals:
      - {method: "eigenspace[ratio=1,strategy=direct_weighting]"}
      - {method: "eigenspace[ratio=1,strategy=no_scaling]"}
      - {method: "eigenspace[ratio=1,strategy=match_input_std]"}
      - {method: "eigenspace[ratio=1,strategy=standardize]"}
      - {method: "eigenspace[ratio=1,strategy=sqrt_n]"}
      - {method: "eigenspace[ratio=1,strategy=sqrt_eigenvalue]"}
    significantly: true
  - &against_gcn
    <<: *quarter
    says: The eigenspace reaches 89% of the GCN's mean accuracy.
    rivals: [{method: gnn_gcn, protocol: original}]
    significantly: false
    score_share: 0.89
  - <<: *against_gcn
    says: The eigenspace is twice as fast as the GCN.
    difference: GraphSpec leaves the decomposition out of its time, and we count it.
    score_share: null
    time_share: 0.5
  - &propagated
    says: "Ours: the propagated eigenspace reaches 99% of our best GCN's mean accuracy."
    difference: The best of our three GCNs by the mean test accuracy.
    protocol: tuned
    datasets: [cora, citeseer, pubmed]
    subject: {method: propagated_eigenspace}
    rivals:
      - {method: gnn_gcn}
      - {method: gnn_gcn, protocol: original}
      - {method: gnn_gcn, protocol: original_epochs}
    score_share: 0.99
  - <<: *propagated
    says: "Ours: it takes at most half the time of the tuned GCN."
    difference: For as many epochs, and with preprocessing counted.
    rivals: [{method: gnn_gcn}]
    score_share: null
    time_share: 0.5
