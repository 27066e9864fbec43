# After configs/scale.yaml: a tenth of the nodes and of the edges, with as many classes.
name: scale_tenth

datasets:
  like_mag:
    options: {nodes: 73600, degree: 15.7}
    nodes: 73600
    edges: 546757
  like_proteins:
    options: {nodes: 13200, degree: 675}
    nodes: 13200
    edges: 4008462
