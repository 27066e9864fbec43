# src/netspectra/report/claims.py defines the format.
source: Azabou et al., ICML 2023, in a third party's transcription
runs: 10

tables:
  - title: Half-Hop's accuracy
    protocol: tuned
    metric: accuracy
    tolerance: 3
    or_better: true
    difference: >-
      The same ten splits. Our graphs have no edge directions, our networks have two layers, and each split
      has a search of its own, so that no test node helps to choose the settings that it is scored with.
    figures:
      texas: {halfhop_gcn: [71.89, 3.46], halfhop_sage: [85.95, 6.42], halfhop_gat: [80.54, 4.80]}
      wisconsin: {halfhop_gcn: [79.80, 4.30], halfhop_sage: [85.88, 3.99], halfhop_gat: [83.53, 3.84]}
      cornell: {halfhop_gcn: [63.24, 5.43], halfhop_sage: [74.60, 6.06], halfhop_gat: [72.70, 4.26]}
      actor: {halfhop_gcn: [35.12, 1.06], halfhop_sage: [36.82, 0.77], halfhop_gat: [36.70, 0.92]}
      chameleon: {halfhop_gcn: [60.24, 1.93], halfhop_sage: [62.98, 3.35], halfhop_gat: [61.12, 1.83]}
      squirrel: {halfhop_gcn: [47.19, 1.21], halfhop_sage: [45.25, 1.52], halfhop_gat: [46.35, 1.86]}
  - title: The baselines' accuracy
    protocol: tuned
    metric: accuracy
    tolerance: 3
    difference: The paper quoted its baselines from earlier work. Ours are rerun, with the same search as Half-Hop.
    figures:
      texas: {gnn_gcn: 55.14, gnn_sage: 82.43, gnn_gat: 52.16}
      wisconsin: {gnn_gcn: 51.76, gnn_sage: 81.18, gnn_gat: 49.41}
      cornell: {gnn_gcn: 60.54, gnn_sage: 75.95, gnn_gat: 61.89}
      actor: {gnn_gcn: 27.32, gnn_sage: 34.23, gnn_gat: 27.44}
      chameleon: {gnn_gcn: 38.44, gnn_sage: 58.73, gnn_gat: 48.36}
      squirrel: {gnn_gcn: 31.52, gnn_sage: 41.61, gnn_gat: 36.77}

claims:
  - &improves
    says: Half-Hop raises the GCN's mean accuracy on the web pages and on Actor.
    difference: Against the same network without it. The table of gains has the significance.
    protocol: tuned
    datasets: [texas, wisconsin, cornell, actor]
    subject: {method: halfhop_gcn}
    rivals: [{method: gnn_gcn}]
    gains: 0
  - <<: *improves
    says: Half-Hop raises the GCN's mean accuracy on Chameleon and Squirrel.
    datasets: [chameleon, squirrel]
  - &gat
    <<: *improves
    says: Half-Hop raises the GAT's mean accuracy on the web pages and on Actor.
    subject: {method: halfhop_gat}
    rivals: [{method: gnn_gat}]
  - <<: *gat
    says: Half-Hop raises the GAT's mean accuracy on Chameleon and Squirrel.
    datasets: [chameleon, squirrel]
  - <<: *improves
    says: Half-Hop raises GraphSAGE's mean accuracy on every graph but Cornell.
    datasets: [texas, wisconsin, actor, chameleon, squirrel]
    subject: {method: halfhop_sage}
    rivals: [{method: gnn_sage}]
