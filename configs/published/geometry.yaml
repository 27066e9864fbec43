# src/netspectra/report/claims.py defines the format.
source: github.com/8vasu/gnn; Chami et al. 2019 (HGCN), by its repository; arXiv 2411.06688
runs: 5

tables:
  - title: HGCN's link AUC
    protocol: tuned
    task: link_prediction
    metric: auc
    tolerance: 2
    or_better: true
    difference: >-
      The same shares of edges (85/5/10) and uniform negatives. HGCN's figure is for one split; ours is a mean
      over splits. Our encoder keeps a node's own attributes apart from its neighbours', and is trained on edges
      that it cannot see.
    figures:
      disease_lp: {"hyperbolic_links[dimensions=16]": 87.14}

claims:
  - &wins
    says: The Euclidean model is the best on the Euclidean task.
    difference: >-
      The original trains each model on a different dataset and tests all on one. Ours share their data, splits
      and head, and the gain must pass a paired test.
    protocol: tuned
    task: node_classification
    datasets: [euclidean_task]
    subject: {method: euclidean_gnn}
    rivals: [{method: spherical_gnn}, {method: hyperbolic_gnn}]
    significantly: true
  - <<: *wins
    says: The spherical model is the best on the spherical task.
    datasets: [spherical_task]
    subject: {method: spherical_gnn}
    rivals: [{method: euclidean_gnn}, {method: hyperbolic_gnn}]
  - <<: *wins
    says: The hyperbolic model is the best on the hyperbolic task.
    datasets: [hyperbolic_task]
    subject: {method: hyperbolic_gnn}
    rivals: [{method: euclidean_gnn}, {method: spherical_gnn}]
  - &links
    says: On disease_lp, hyperbolic space predicts links better than flat space (HGCN).
    difference: At 16 dimensions, against the same encoder and decoder in flat space.
    protocol: tuned
    task: link_prediction
    metric: auc
    datasets: [disease_lp]
    subject: {method: "hyperbolic_links[dimensions=16]"}
    rivals: [{method: "euclidean_links[dimensions=16]"}]
    significantly: true
  - <<: *links
    says: On disease_lp, a tuned Euclidean model matches the hyperbolic one (arXiv 2411.06688).
    difference: At 16 dimensions. We take a match to be a mean within 1 point, or better.
    subject: {method: "euclidean_links[dimensions=16]"}
    rivals: [{method: "hyperbolic_links[dimensions=16]"}]
    significantly: false
    gains: -0.01
  - &keeps_up
    says: "Our target: on its own task, the spherical model is within 2 points of the Euclidean ones, or better."
    difference: By the mean, with curvature 1.
    protocol: tuned
    task: node_classification
    datasets: [spherical_task]
    subject: {method: spherical_gnn}
    rivals: [{method: euclidean_gnn}, {method: gnn_gcn}]
    gains: -0.02
  - <<: *keeps_up
    says: "Our target: on its own task, the hyperbolic model is within 2 points of the Euclidean ones, or better."
    datasets: [hyperbolic_task]
    subject: {method: hyperbolic_gnn}
  - <<: *links
    says: "Our target: hyperbolic link AUC on disease_lp is at least 0.90."
    difference: At 16 dimensions, against uniform negatives.
    rivals: []
    significantly: false
    at_least: 0.9
