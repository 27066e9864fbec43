# src/netspectra/report/claims.py defines the format. netfm_sage is the published NetFM.
source: >-
  NetFM (github.com/alidor4702/NetFM), by its logs and result files. Its model, netfm_sage here, was pretrained
  for 20,000 steps, and this run's config may give it fewer

tables:
  - &links
    title: NetFM's link prediction from ten edges
    task: link_prediction
    protocol: full
    metric: auc
    tolerance: 3
    difference: >-
      The published figures come from a leak: the predictor trains on the test edges, and the hidden edges stay
      in the graph for features and message passing. We remove them first, and fit a head on all the
      training edges, not on ten.
    figures:
      euro_road: {netfm_sage: 98.8}
      lastfm_asia: {netfm_sage: 98.0}
  - <<: *links
    title: NetFM's link prediction with a frozen encoder
    difference: >-
      In the published figures the hidden edges stay in the graph for features and message passing, and we
      remove them first. For ogbn-arxiv we know only one published figure, which is leaked too; it is set
      against our frozen encoder.
    figures:
      euro_road: {netfm_sage: 87.9}
      lastfm_asia: {netfm_sage: 89.4}
      ogbn_arxiv: {netfm_sage: 99.2}
  - &nodes
    title: Node classification from the whole training split
    task: node_classification
    protocol: full
    metric: accuracy
    tolerance: 3
    or_better: true
    difference: >-
      The published figures are from one random split; ours are from several, or from OGB's official one. Its
      SVD is of the attributes, and all zeros on lastfm_asia, where ours is of the adjacency. Its node2vec is
      undertrained and its GCN gets six useful columns. Two of our pretraining graphs are smaller stand-ins.
    figures:
      lastfm_asia: {netfm_sage: 69.5}
      ogbn_arxiv: {netfm_sage: 59.1, node2vec: 65.9, gcn: 69.7}
      ogbn_mag: {netfm_sage: 24.9, node2vec: 30.8}
  - <<: *nodes
    title: Node classification from ten labels a class
    protocol: 10-shot
    difference: >-
      The published figures are from one split, with an SVD that is all zeros and an undertrained node2vec.
      Our SVD is of the adjacency, and we fine-tune only the last layer.
    figures:
      lastfm_asia: {netfm_sage: 38.1, node2vec: 38.5}
  - &communities
    title: Communities against the labels
    task: communities
    metric: nmi
    tolerance: 3
    or_better: true
    difference: Both use k-means with as many clusters as classes. Our SVD is of the adjacency, and theirs of the attributes.
    figures:
      lastfm_asia: {netfm_sage: 27.3}
      ogbn_arxiv: {netfm_sage: 22.5, node2vec: 38.7}
  - <<: *communities
    title: Communities against Louvain's
    metric: nmi/louvain
    difference: Both use k-means with as many clusters as Louvain finds. Our SVD is of the adjacency, and theirs is all zeros.
    figures:
      euro_road: {netfm_sage: 37.9}

claims:
  - says: From ten edges, NetFM predicts the links of an unseen graph with an AUC of 0.98.
    difference: >-
      Without the leak: the test edges are neither trained on nor left in the graph. Our frozen encoder's head is
      fitted on all the training edges, not on ten.
    task: link_prediction
    protocol: full
    metric: auc
    datasets: [euro_road, lastfm_asia]
    subject: {method: netfm_sage}
    at_least: 0.98
