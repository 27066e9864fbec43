# src/netspectra/report/claims.py defines the format.
source: Spectral-Graph-Partitions (github.com/NetoPedro/Spectral-Graph-Partitions)

tables:
  - &cuts
    title: The ratio cuts of k-means on the Fiedler vector
    metric: ratio_cut
    protocols:
      ca_grqc: k=2 ratio
      oregon_1: k=5 ratio
      soc_epinions1: k=10 ratio
      web_notredame: k=20 ratio
      road_net_ca: k=50 ratio
    percent: false
    relative: true
    tolerance: 0.1
    or_better: true
    difference: >-
      From github.com/NetoPedro/Spectral-Graph-Partitions, with the same objective, on each graph's largest
      component. The published figure is of one partition, and ours is a mean over the seeds of k-means.
    figures:
      ca_grqc: {fiedler_kmeans: 0.0836}
      oregon_1: {fiedler_kmeans: 1.033}
      soc_epinions1: {fiedler_kmeans: 31.20}
      web_notredame: {fiedler_kmeans: 0.609}
      road_net_ca: {fiedler_kmeans: 0.850}
  - <<: *cuts
    title: The best rival's ratio cuts, against our search
    tolerance: 0.001
    difference: >-
      The published figures are another method's, from github.com/adriacabeza/GraphClustering. It ranked first
      on the two small graphs, and 8th, 12th and 14th on the others, so better scores exist there. No balance
      is asked for, and the best cuts take off tiny parts.
    figures:
      ca_grqc: {cut_search: 0.06274}
      oregon_1: {cut_search: 0.60038}
      soc_epinions1: {cut_search: 0.5504}
      web_notredame: {cut_search: 0.0307}
      road_net_ca: {cut_search: 0.2626}
