# Every graph that a config can name. The fields are described in docs/reference/datasets.md.

# Offline: shipped by our dependencies, or generated.

karate:
  loader: netspectra.data.formats.networkx_graphs:load
  options: {function: karate_club_graph, label: club}
  nodes: 34
  edges: 78
  classes: 2
  credit: Zachary 1977

les_miserables:
  loader: netspectra.data.formats.networkx_graphs:load
  options: {function: les_miserables_graph, weight: weight}
  nodes: 77
  edges: 254
  credit: Knuth 1993

digits:
  loader: netspectra.data.formats.digits:load
  options: {neighbours: 10}
  nodes: 1797
  edges: 12339
  classes: 10
  attributes: 64
  credit: Alpaydin, Kaynak 1998 (UCI optical digits)

planted_partition:
  loader: netspectra.data.formats.generated:load
  options: {generator: planted_partition, nodes: 400, classes: 4, degree: 8, mixing: 0.35, seed: 1}
  nodes: 400
  classes: 4
  credit: generated

planted_dense:
  loader: netspectra.data.formats.generated:load
  options: {generator: planted_partition, nodes: 300, classes: 6, degree: 14, mixing: 0.45, seed: 2}
  nodes: 300
  classes: 6
  credit: generated

planted_sparse:
  loader: netspectra.data.formats.generated:load
  options: {generator: planted_partition, nodes: 500, classes: 3, degree: 5, mixing: 0.2, seed: 3}
  nodes: 500
  classes: 3
  credit: generated

overlapping_communities:
  loader: netspectra.data.formats.generated:load
  options: {generator: overlapping_communities, nodes: 400, classes: 6, seed: 4}
  nodes: 400
  classes: 6
  multilabel: true
  credit: generated

power_law:
  loader: netspectra.data.formats.generated:load
  options: {generator: power_law, nodes: 400, links: 3, seed: 5}
  nodes: 400
  credit: generated

road_grid:
  loader: netspectra.data.formats.generated:load
  options: {generator: road_grid, rows: 20, columns: 25, seed: 6}
  nodes: 500
  credit: generated

small_world:
  loader: netspectra.data.formats.generated:load
  options: {generator: small_world, nodes: 400, degree: 6, rewiring: 0.1, seed: 7}
  nodes: 400
  credit: generated

euclidean_task:
  loader: netspectra.data.formats.generated:load
  options: {generator: euclidean_task, nodes: 2000, seed: 8}
  nodes: 2000
  classes: 10
  attributes: 128
  credit: generated, after github.com/8vasu/gnn

spherical_task:
  loader: netspectra.data.formats.generated:load
  options: {generator: spherical_task, nodes: 2000, seed: 8}
  nodes: 2000
  classes: 10
  attributes: 128
  credit: generated, after github.com/8vasu/gnn

hyperbolic_task:
  loader: netspectra.data.formats.generated:load
  options: {generator: hyperbolic_task, nodes: 2000, seed: 8}
  nodes: 2000
  classes: 9
  attributes: 128
  credit: generated, after github.com/8vasu/gnn

tree:
  loader: netspectra.data.formats.generated:load
  options: {generator: tree, nodes: 2000, seed: 9}
  nodes: 2000
  attributes: 32
  credit: generated

sphere:
  loader: netspectra.data.formats.generated:load
  options: {generator: sphere, nodes: 1000, seed: 10}
  nodes: 1000
  attributes: 32
  credit: generated

# Downloaded.

cora:
  loader: netspectra.data.formats.planetoid:load
  options: {name: cora}
  nodes: 2708
  edges: 5278
  classes: 7
  official_splits: 1
  attributes: 1433
  credit: Sen et al. 2008; Yang, Cohen, Salakhutdinov 2016
  files:
    - name: ind.cora.allx
      sha256: 9419ba2f26f5c35243db64aba110e0f35a04851609e0dc5433450676ca6b8543
      urls:
        - https://raw.githubusercontent.com/kimiyoung/planetoid/af6abf468a772cc055bec88c52e4d6f51b7c37e3/data/ind.cora.allx
    - name: ind.cora.ally
      sha256: 2b998f5cc7fedc86e7f97ca2498f47a1ffc1462c29e2d578b23bf3f62b6e7d71
      urls:
        - https://raw.githubusercontent.com/kimiyoung/planetoid/af6abf468a772cc055bec88c52e4d6f51b7c37e3/data/ind.cora.ally
    - name: ind.cora.graph
      sha256: 58f13302f39dde8852dad6fe6d15b89b077b6d7f837626bce671ef80344b383d
      urls:
        - https://raw.githubusercontent.com/kimiyoung/planetoid/af6abf468a772cc055bec88c52e4d6f51b7c37e3/data/ind.cora.graph
    - name: ind.cora.test.index
      sha256: 297ce89af2b51a6a194181c7dbe1796c6a1cf9cd9349a88383b1b1e227867875
      urls:
        - https://raw.githubusercontent.com/kimiyoung/planetoid/af6abf468a772cc055bec88c52e4d6f51b7c37e3/data/ind.cora.test.index
    - name: ind.cora.tx
      sha256: b9afbaa4a400df991f6f02ef677e1e44da55ffc04801fd02f9e673987829226a
      urls:
        - https://raw.githubusercontent.com/kimiyoung/planetoid/af6abf468a772cc055bec88c52e4d6f51b7c37e3/data/ind.cora.tx
    - name: ind.cora.ty
      sha256: 41f5ac76596a1699cc33f53084a2419e92961c42bb75f36fc38e616d348532ad
      urls:
        - https://raw.githubusercontent.com/kimiyoung/planetoid/af6abf468a772cc055bec88c52e4d6f51b7c37e3/data/ind.cora.ty
    - name: ind.cora.y
      sha256: 94465c14eb53e04ca262198dcbb2521ee8af60fb3f3d546cd6ca24a511b0e7d1
      urls:
        - https://raw.githubusercontent.com/kimiyoung/planetoid/af6abf468a772cc055bec88c52e4d6f51b7c37e3/data/ind.cora.y

citeseer:
  loader: netspectra.data.formats.planetoid:load
  options: {name: citeseer}
  nodes: 3327
  edges: 4552
  classes: 6
  official_splits: 1
  attributes: 3703
  credit: Sen et al. 2008; Yang, Cohen, Salakhutdinov 2016
  files:
    - name: ind.citeseer.allx
      sha256: 2ac30345d95c9ec933a817ee0bdd6a5f077f8c184a20e696910192d534414668
      urls:
        - https://raw.githubusercontent.com/kimiyoung/planetoid/af6abf468a772cc055bec88c52e4d6f51b7c37e3/data/ind.citeseer.allx
    - name: ind.citeseer.ally
      sha256: f704b2d986dde6c2669934de1f3ae5696a6cf9455c0f6b2646a2d135ea0a1c95
      urls:
        - https://raw.githubusercontent.com/kimiyoung/planetoid/af6abf468a772cc055bec88c52e4d6f51b7c37e3/data/ind.citeseer.ally
    - name: ind.citeseer.graph
      sha256: d79a4ef9d3e7169aee8946145f6b7306e35bc79bffad26346cfb94e10e9912a7
      urls:
        - https://raw.githubusercontent.com/kimiyoung/planetoid/af6abf468a772cc055bec88c52e4d6f51b7c37e3/data/ind.citeseer.graph
    - name: ind.citeseer.test.index
      sha256: 2af990671580b6b2df5d158d1038f8292e30c9cd821b5453f399659b25b723d4
      urls:
        - https://raw.githubusercontent.com/kimiyoung/planetoid/af6abf468a772cc055bec88c52e4d6f51b7c37e3/data/ind.citeseer.test.index
    - name: ind.citeseer.tx
      sha256: 539a8906a2da97628d212f2fdd668c109a8b3f0d36574b59e5d3fd5b5303da21
      urls:
        - https://raw.githubusercontent.com/kimiyoung/planetoid/af6abf468a772cc055bec88c52e4d6f51b7c37e3/data/ind.citeseer.tx
    - name: ind.citeseer.ty
      sha256: 55e5bd1ba1e733a04598753ad1a8d57957f4b8f89e74519f41f4f4938767e4ce
      urls:
        - https://raw.githubusercontent.com/kimiyoung/planetoid/af6abf468a772cc055bec88c52e4d6f51b7c37e3/data/ind.citeseer.ty
    - name: ind.citeseer.y
      sha256: 8ba87e515d8e3ee3cf52f6d2c5b86aa73f11ecad825a808455209ec26cd54924
      urls:
        - https://raw.githubusercontent.com/kimiyoung/planetoid/af6abf468a772cc055bec88c52e4d6f51b7c37e3/data/ind.citeseer.y

pubmed:
  loader: netspectra.data.formats.planetoid:load
  options: {name: pubmed}
  nodes: 19717
  edges: 44324
  classes: 3
  official_splits: 1
  attributes: 500
  credit: Sen et al. 2008; Yang, Cohen, Salakhutdinov 2016
  files:
    - name: ind.pubmed.ally
      sha256: 0c37bbe3b5014ec365e9d393cf4791925e5ed94fb194305d74f064a8d7b50f0e
      urls:
        - https://raw.githubusercontent.com/kimiyoung/planetoid/af6abf468a772cc055bec88c52e4d6f51b7c37e3/data/ind.pubmed.ally
    - name: ind.pubmed.graph
      sha256: 5b89f0036ca22909471f1e6558eb42fa06e0c730a577bde5b058b40638f81dc9
      urls:
        - https://raw.githubusercontent.com/kimiyoung/planetoid/af6abf468a772cc055bec88c52e4d6f51b7c37e3/data/ind.pubmed.graph
    - name: ind.pubmed.test.index
      sha256: b101d421688bbaecbd82e8a18f1e282378d6830f3a37666f28ebc47f844341b5
      urls:
        - https://raw.githubusercontent.com/kimiyoung/planetoid/af6abf468a772cc055bec88c52e4d6f51b7c37e3/data/ind.pubmed.test.index
    - name: ind.pubmed.tx
      sha256: 4eb5f5d0f30f26497eb0ac6ac9719d09c67e284f1ed0385c93f3ef27a671da3d
      urls:
        - https://raw.githubusercontent.com/kimiyoung/planetoid/af6abf468a772cc055bec88c52e4d6f51b7c37e3/data/ind.pubmed.tx
    - name: ind.pubmed.ty
      sha256: ee2e0d4819d9fbcc403689c3bf2e49face401b605932f093bc58ab6461130fdd
      urls:
        - https://raw.githubusercontent.com/kimiyoung/planetoid/af6abf468a772cc055bec88c52e4d6f51b7c37e3/data/ind.pubmed.ty
    - name: ind.pubmed.y
      sha256: e6c807633307a07ed659249006536a147c7999c797f11a2560752990181b41b3
      urls:
        - https://raw.githubusercontent.com/kimiyoung/planetoid/af6abf468a772cc055bec88c52e4d6f51b7c37e3/data/ind.pubmed.y
    - name: ind.pubmed.allx
      sha256: 7cfcb5ce4e15d138b48beba014af167a93eeb447d8e9544c3faef3c3526459a2
      binding: false
      urls:
        - https://raw.githubusercontent.com/kimiyoung/planetoid/af6abf468a772cc055bec88c52e4d6f51b7c37e3/data/ind.pubmed.allx

lastfm_asia:
  loader: netspectra.data.formats.edge_list:load
  options: {edges: edges.csv, labels: target.csv, separator: ',', headed: [edges, labels]}
  nodes: 7624
  edges: 27806
  classes: 18
  credit: Rozemberczki, Sarkar 2020 (FEATHER)
  files:
    - name: edges.csv
      sha256: 4a6f555d2ccbbbaf1aa4f46b10b0e612aa515730a513d3e1ac951e1e4dcd733c
      urls:
        - https://raw.githubusercontent.com/benedekrozemberczki/karateclub/cb46a91df8dcbeb2570debcf6a9d0c518107a2de/dataset/node_level/lastfm/edges.csv
    - name: target.csv
      sha256: 91f19215f6eca8321feec038bd32900cf13fd4f7e041a9976cf202807c72ac16
      urls:
        - https://raw.githubusercontent.com/benedekrozemberczki/karateclub/cb46a91df8dcbeb2570debcf6a9d0c518107a2de/dataset/node_level/lastfm/target.csv

twitch_en:
  loader: netspectra.data.formats.edge_list:load
  options: {edges: edges.csv, labels: target.csv, separator: ',', headed: [edges, labels]}
  nodes: 7126
  edges: 35324
  classes: 2
  credit: Rozemberczki, Allen, Sarkar 2021 (MUSAE)
  files:
    - name: edges.csv
      sha256: 90ab33e0426913171302dee0bdac35322596f07bee7431aeabaca648bdda7245
      urls:
        - https://raw.githubusercontent.com/benedekrozemberczki/karateclub/cb46a91df8dcbeb2570debcf6a9d0c518107a2de/dataset/node_level/twitch/edges.csv
    - name: target.csv
      sha256: 635c3aedd9865b48baa27aae4f5bc54b913100aee026589ec3a7bb4dcfcc8b44
      urls:
        - https://raw.githubusercontent.com/benedekrozemberczki/karateclub/cb46a91df8dcbeb2570debcf6a9d0c518107a2de/dataset/node_level/twitch/target.csv

euro_road:
  loader: netspectra.data.formats.edge_list:load
  options: {edges: Euromap_edges.csv, separator: ',', headed: [edges]}
  nodes: 1174
  edges: 1417
  credit: Subelj, Bajec 2011
  files:
    - name: Euromap_edges.csv
      sha256: 9796e08834bc6f27d95b266d2593fbb802c68dda39cc8fdfaf099c9cf56ee11d
      urls:
        - https://raw.githubusercontent.com/andberto/Euroroad/3945d1e6ccaabafb1aad97f278225055bfc19036/Data/Euromap_edges.csv

power_grid:
  loader: netspectra.data.formats.edge_list:load
  options: {edges: out.opsahl-powergrid, comment: '%'}
  nodes: 4941
  edges: 6594
  credit: Watts, Strogatz 1998
  files:
    - name: out.opsahl-powergrid
      sha256: 1cc533ba8d099f90cc49b13d9fa9c20ff96636a80b7e5bd81445582a9af49eb6
      urls:
        - https://raw.githubusercontent.com/gfanti/Rumor-Spreading/acad78c88fc920434fd92d105165fde3bca05311/data/out.opsahl-powergrid

facebook_ego:
  loader: netspectra.data.formats.edge_list:load
  options: {edges: facebook_combined.txt.gz}
  nodes: 4039
  edges: 88234
  credit: McAuley, Leskovec 2012
  files:
    - name: facebook_combined.txt.gz
      sha256: f41c026ed8af3cc3359f1ca5573d0605fb09ae0eefa34544b820fd8c6e2ef296
      binding: false
      urls:
        - https://snap.stanford.edu/data/facebook_combined.txt.gz

as733:
  loader: netspectra.data.formats.edge_list:load
  options: {edges: as20000102.txt.gz}
  nodes: 6474
  edges: 12572
  credit: Leskovec, Kleinberg, Faloutsos 2005
  files:
    - name: as20000102.txt.gz
      sha256: 7b3695e269b1b7e23c5e13a5ef847a6f414040bafa0f213bbc3f577e49a97cfa
      binding: false
      urls:
        - https://snap.stanford.edu/data/as20000102.txt.gz

com_dblp:
  loader: netspectra.data.formats.edge_list:load
  options: {edges: com-dblp.ungraph.txt.gz}
  nodes: 317080
  edges: 1049866
  credit: Yang, Leskovec 2012
  files:
    - name: com-dblp.ungraph.txt.gz
      sha256: ad025cd5933e163e3007e214b3554e0a99d735a3133d0a4e34fd001621219231
      binding: false
      urls:
        - https://snap.stanford.edu/data/bigdata/communities/com-dblp.ungraph.txt.gz

ppi:
  loader: netspectra.data.formats.matlab:load
  options: {file: Homo_sapiens.mat}
  nodes: 3890
  edges: 37845
  classes: 50
  multilabel: true
  credit: BioGRID; Grover, Leskovec 2016
  files:
    - name: Homo_sapiens.mat
      sha256: 8a32b88b0576276f02d7aaa3fd282e8617a3e6db8d39abb6212a283363bf1183
      urls:
        - http://snap.stanford.edu/node2vec/Homo_sapiens.mat
        - https://raw.githubusercontent.com/thunlp/OpenNE/c0507ca7ceb8da8761c24dc11ec0c0bbd530870d/data/PPI/Homo_sapiens.mat

blogcatalog:
  loader: netspectra.data.formats.matlab:load
  options: {file: blogcatalog.mat}
  nodes: 10312
  edges: 333983
  classes: 39
  multilabel: true
  credit: Tang, Liu 2009
  files:
    - name: blogcatalog.mat
      sha256: d4f4fb89ce1ccd4b7e2a183386c000773cc9362cc61f1be5b246a6d9c259da8f
      urls:
        - https://raw.githubusercontent.com/phanein/deepwalk/6e6dff245e4692e9bea47e9017c1034e51afbf29/example_graphs/blogcatalog.mat

coauthor_cs:
  loader: netspectra.data.formats.gnn_benchmark:load
  options: {file: coauthor_cs.npz}
  nodes: 18333
  edges: 81894
  classes: 15
  attributes: 6805
  credit: Shchur et al. 2018
  files:
    - name: coauthor_cs.npz
      sha256: 48e79e9e838aab635ca8fff852d25cb804c0d8ed79e5bae0f1a8f2d147b2188d
      urls:
        - https://raw.githubusercontent.com/EdisonLeeeee/GraphData/e766147ccf09e2e29ea449a4029482c21a93aa7d/datasets/coauthor_cs.npz

amazon_photo:
  loader: netspectra.data.formats.gnn_benchmark:load
  options: {file: amazon_photo.npz}
  nodes: 7650
  edges: 119081
  classes: 8
  attributes: 745
  credit: McAuley et al. 2015; Shchur et al. 2018
  files:
    - name: amazon_photo.npz
      sha256: f0552bc8bcdb103c25b07cf4619bd9458af435c0728dc8366e86ffb912018c25
      urls:
        - https://raw.githubusercontent.com/EdisonLeeeee/GraphData/e766147ccf09e2e29ea449a4029482c21a93aa7d/datasets/amazon_photo.npz

polblogs:
  loader: netspectra.data.formats.gnn_benchmark:load
  options: {file: polblogs.npz}
  nodes: 1490
  edges: 16715
  classes: 2
  credit: Adamic, Glance 2005
  files:
    - name: polblogs.npz
      sha256: 4ef8fe35db5f1906072117444b9f1192048ec191237fd20c2ad9b70e10420fc8
      urls:
        - https://raw.githubusercontent.com/EdisonLeeeee/GraphData/42f597791942733efa1a4099f1aa376a426ff024/datasets/polblogs.npz

airports_usa:
  loader: netspectra.data.formats.edge_list:load
  options: {edges: usa-airports.edgelist, labels: labels-usa-airports.txt, headed: [labels]}
  nodes: 1190
  edges: 13599
  classes: 4
  credit: Ribeiro, Saverese, Figueiredo 2017
  files:
    - name: usa-airports.edgelist
      sha256: c73fec3eef27ed6d6ef4d8dfa7fd1604b959601a38d399eeaa1f87e8d8d58fc0
      urls:
        - https://raw.githubusercontent.com/leoribeiro/struc2vec/77b4cc63e79a37b1496f340c7772d932038417ec/graph/usa-airports.edgelist
    - name: labels-usa-airports.txt
      sha256: d4062ff3b3a67c3ae72b581bb68228433223e35d6f0b2d41844d197ad3772195
      urls:
        - https://raw.githubusercontent.com/leoribeiro/struc2vec/77b4cc63e79a37b1496f340c7772d932038417ec/graph/labels-usa-airports.txt

airports_europe:
  loader: netspectra.data.formats.edge_list:load
  options: {edges: europe-airports.edgelist, labels: labels-europe-airports.txt, headed: [labels]}
  nodes: 399
  edges: 5993
  classes: 4
  credit: Ribeiro, Saverese, Figueiredo 2017
  files:
    - name: europe-airports.edgelist
      sha256: bd202178d0d1253c15bd3c9a22cc2a25f630244bbef9060bc30adbf0a5e130f6
      urls:
        - https://raw.githubusercontent.com/leoribeiro/struc2vec/77b4cc63e79a37b1496f340c7772d932038417ec/graph/europe-airports.edgelist
    - name: labels-europe-airports.txt
      sha256: 92bace031cc02937ac9629d6c69387458e5d5016a7dab98490fbf33e392cec4e
      urls:
        - https://raw.githubusercontent.com/leoribeiro/struc2vec/77b4cc63e79a37b1496f340c7772d932038417ec/graph/labels-europe-airports.txt

airports_brazil:
  loader: netspectra.data.formats.edge_list:load
  options: {edges: brazil-airports.edgelist, labels: labels-brazil-airports.txt, headed: [labels]}
  nodes: 131
  edges: 1003
  classes: 4
  credit: Ribeiro, Saverese, Figueiredo 2017
  files:
    - name: brazil-airports.edgelist
      sha256: 896b7bd460ad2da9160888d99bc9099ffe8ed7de3e410833889ea393831bcaa7
      urls:
        - https://raw.githubusercontent.com/leoribeiro/struc2vec/77b4cc63e79a37b1496f340c7772d932038417ec/graph/brazil-airports.edgelist
    - name: labels-brazil-airports.txt
      sha256: 8f9d19f10192fbaeb91dfb46dd7eae0fef28bfe1272d41ab96a4494a0d06785f
      urls:
        - https://raw.githubusercontent.com/leoribeiro/struc2vec/77b4cc63e79a37b1496f340c7772d932038417ec/graph/labels-brazil-airports.txt

email_eu_core:
  loader: netspectra.data.formats.edge_list:load
  options: {edges: email-Eu-core.txt.gz, labels: email-Eu-core-department-labels.txt.gz}
  nodes: 1005
  edges: 16064
  classes: 42
  credit: Yin, Benson, Leskovec, Gleich 2017
  files:
    - name: email-Eu-core.txt.gz
      sha256: 23e0ca0bce21a053025e78f7e9691ac9210ae806a0689bd5edff3c3bac572d4c
      urls:
        - https://snap.stanford.edu/data/email-Eu-core.txt.gz
        - https://raw.githubusercontent.com/anonymous-fly/dp-rdpg/e34656c4e6bdf1de28116bd1d375f48ea14b126c/code/datasets/optdigits_10NN/email-Eu-core.txt.gz
    - name: email-Eu-core-department-labels.txt.gz
      sha256: 91a089f21ee35eb224066456fa5322c8ad57c0f07b2da7a58a3220c72b5d54b5
      binding: false
      urls:
        - https://snap.stanford.edu/data/email-Eu-core-department-labels.txt.gz

disease_lp:
  loader: netspectra.data.formats.hgcn:load
  options: {name: disease_lp}
  nodes: 2665
  edges: 2664
  classes: 2
  attributes: 11
  credit: Chami et al. 2019
  files:
    - name: disease_lp.edges.csv
      sha256: b5b7e41bbfd28fc7f61590e5587622103ee9c3aa1b59911c74873a6f328dca07
      urls:
        - https://raw.githubusercontent.com/HazyResearch/hgcn/a526385744da25fc880f3da346e17d0fe33817f8/data/disease_lp/disease_lp.edges.csv
    - name: disease_lp.feats.npz
      sha256: b4a726b13598c036a75e1b49f08e92820553b972966ad950b8d4d5416eb339f8
      urls:
        - https://raw.githubusercontent.com/HazyResearch/hgcn/a526385744da25fc880f3da346e17d0fe33817f8/data/disease_lp/disease_lp.feats.npz
    - name: disease_lp.labels.npy
      sha256: 8f2b26602764fbb785b93775d9f71194f1f36920e185af8bc5c31aea07dde858
      urls:
        - https://raw.githubusercontent.com/HazyResearch/hgcn/a526385744da25fc880f3da346e17d0fe33817f8/data/disease_lp/disease_lp.labels.npy

ca_grqc:
  loader: netspectra.data.formats.edge_list:load
  options: {edges: ca-GrQc.txt}
  nodes: 4158
  edges: 13422
  credit: Leskovec, Kleinberg, Faloutsos 2007
  files:
    - name: ca-GrQc.txt
      sha256: 055abfd8ba4f275c620b306e2591612dc7d09dbe74e1e8e37e5ec68b4eaa1256
      urls:
        - https://raw.githubusercontent.com/adriacabeza/GraphClustering/324f87df38afbbd9ac959c9bd3468770e0835e61/data/ca-GrQc.txt

oregon_1:
  loader: netspectra.data.formats.edge_list:load
  options: {edges: Oregon-1.txt}
  nodes: 10670
  edges: 22002
  credit: Leskovec, Kleinberg, Faloutsos 2005
  files:
    - name: Oregon-1.txt
      sha256: d21f77df1da53c272770eb406295c5c6f76fa793201ac91384db9fa716354628
      urls:
        - https://raw.githubusercontent.com/adriacabeza/GraphClustering/324f87df38afbbd9ac959c9bd3468770e0835e61/data/Oregon-1.txt

soc_epinions1:
  loader: netspectra.data.formats.edge_list:load
  options: {edges: soc-Epinions1.txt.gz}
  nodes: 75879
  edges: 405740
  credit: Richardson, Agrawal, Domingos 2003
  files:
    - name: soc-Epinions1.txt.gz
      sha256: 3e42b000e66cada74053ac7f8b24de291f9837264421dc2f3730b45cc58d17b1
      urls:
        - https://snap.stanford.edu/data/soc-Epinions1.txt.gz
        - https://raw.githubusercontent.com/adriacabeza/GraphClustering/ba95b7442db391f41fae93225b1472bab53e892e/data/soc-Epinions1.txt.gz

web_notredame:
  loader: netspectra.data.formats.edge_list:load
  options: {edges: web-NotreDame.txt.gz}
  nodes: 325729
  edges: 1090108
  credit: Albert, Jeong, Barabasi 1999
  files:
    - name: web-NotreDame.txt.gz
      sha256: 8eda64b3a9aeb7f20cd092c433794281d4250b51c7dad55702f91acc5f2ea08b
      urls:
        - https://snap.stanford.edu/data/web-NotreDame.txt.gz
        - https://raw.githubusercontent.com/adriacabeza/GraphClustering/ba95b7442db391f41fae93225b1472bab53e892e/data/web-NotreDame.txt.gz

texas:
  loader: netspectra.data.formats.heterophilous:load
  options: {file: texas.npz}
  nodes: 183
  edges: 279
  classes: 5
  official_splits: 10
  attributes: 1703
  credit: Pei et al. 2020 (splits); Platonov et al. 2023 (files)
  files:
    - name: texas.npz
      sha256: b164b99e6c3d43e4ab07488ec59bd8c815f90cbc1bd4cf425ce587d2b534d844
      urls:
        - https://raw.githubusercontent.com/yandex-research/heterophilous-graphs/a431395582e929d88271309716bea4fe24ce6318/data/texas.npz

wisconsin:
  loader: netspectra.data.formats.heterophilous:load
  options: {file: wisconsin.npz}
  nodes: 251
  edges: 450
  classes: 5
  official_splits: 10
  attributes: 1703
  credit: Pei et al. 2020 (splits); Platonov et al. 2023 (files)
  files:
    - name: wisconsin.npz
      sha256: 2543c89838cfc75f737f7c4664cc1d097f8268602c20b2d1bd4f21407df9c074
      urls:
        - https://raw.githubusercontent.com/yandex-research/heterophilous-graphs/a431395582e929d88271309716bea4fe24ce6318/data/wisconsin.npz

cornell:
  loader: netspectra.data.formats.heterophilous:load
  options: {file: cornell.npz}
  nodes: 183
  edges: 277
  classes: 5
  official_splits: 10
  attributes: 1703
  credit: Pei et al. 2020 (splits); Platonov et al. 2023 (files)
  files:
    - name: cornell.npz
      sha256: 684c54ba3daa13b0ba1f04a3d6dd1b1175c1ae9bdeb982851fd4ff96d3aac298
      urls:
        - https://raw.githubusercontent.com/yandex-research/heterophilous-graphs/a431395582e929d88271309716bea4fe24ce6318/data/cornell.npz

actor:
  loader: netspectra.data.formats.heterophilous:load
  options: {file: actor.npz}
  nodes: 7600
  edges: 26659
  classes: 5
  official_splits: 10
  attributes: 932
  credit: Pei et al. 2020 (splits); Platonov et al. 2023 (files)
  files:
    - name: actor.npz
      sha256: c350eef06b2c2a9bf8218be2b57cac6d4003d0922eb597a039e9123f75817816
      urls:
        - https://raw.githubusercontent.com/yandex-research/heterophilous-graphs/a431395582e929d88271309716bea4fe24ce6318/data/actor.npz

chameleon:
  loader: netspectra.data.formats.heterophilous:load
  options: {file: chameleon.npz}
  nodes: 2277
  edges: 31371
  classes: 5
  official_splits: 10
  attributes: 2325
  credit: Pei et al. 2020 (splits); Platonov et al. 2023 (files)
  files:
    - name: chameleon.npz
      sha256: 4c640bd2877fc4f9f101531e2f977bc16445a54e09a5cb01178df608e552f3fd
      urls:
        - https://raw.githubusercontent.com/yandex-research/heterophilous-graphs/a431395582e929d88271309716bea4fe24ce6318/data/chameleon.npz

squirrel:
  loader: netspectra.data.formats.heterophilous:load
  options: {file: squirrel.npz}
  nodes: 5201
  edges: 198353
  classes: 5
  official_splits: 10
  attributes: 2089
  credit: Pei et al. 2020 (splits); Platonov et al. 2023 (files)
  files:
    - name: squirrel.npz
      sha256: d436e3b42c0546b105241c0ab0766097074e68e55f67b133eeb9b0162e55cbd9
      urls:
        - https://raw.githubusercontent.com/yandex-research/heterophilous-graphs/a431395582e929d88271309716bea4fe24ce6318/data/squirrel.npz

chameleon_filtered:
  loader: netspectra.data.formats.heterophilous:load
  options: {file: chameleon_filtered.npz}
  nodes: 890
  edges: 8854
  classes: 5
  official_splits: 10
  attributes: 2325
  credit: Pei et al. 2020 (splits); Platonov et al. 2023 (files)
  files:
    - name: chameleon_filtered.npz
      sha256: bf46f07e1fb5249280447e5fe3100f3e82fc4b93ad1e13ffcfdec924b6ac0bb5
      urls:
        - https://raw.githubusercontent.com/yandex-research/heterophilous-graphs/a431395582e929d88271309716bea4fe24ce6318/data/chameleon_filtered.npz

squirrel_filtered:
  loader: netspectra.data.formats.heterophilous:load
  options: {file: squirrel_filtered.npz}
  nodes: 2223
  edges: 46998
  classes: 5
  official_splits: 10
  attributes: 2089
  credit: Pei et al. 2020 (splits); Platonov et al. 2023 (files)
  files:
    - name: squirrel_filtered.npz
      sha256: f06370ffb3116c5de8b7a600005400b2293c025e0ce2f6916d8201a825505ac7
      urls:
        - https://raw.githubusercontent.com/yandex-research/heterophilous-graphs/a431395582e929d88271309716bea4fe24ce6318/data/squirrel_filtered.npz

minesweeper:
  loader: netspectra.data.formats.heterophilous:load
  options: {file: minesweeper.npz}
  nodes: 10000
  edges: 39402
  classes: 2
  official_splits: 10
  attributes: 7
  credit: Platonov et al. 2023
  files:
    - name: minesweeper.npz
      sha256: e664c8dacf1e8ac466c2c09ed4b237bd2c5541f47a6eae9c6092cb87f16412b3
      urls:
        - https://raw.githubusercontent.com/yandex-research/heterophilous-graphs/a431395582e929d88271309716bea4fe24ce6318/data/minesweeper.npz

ogbl_ddi:
  loader: netspectra.data.formats.ogb_raw:load_unpacked
  nodes: 4267
  edges: 1067911
  credit: Hu et al. 2020 (OGB); DrugBank
  files:
    - name: raw/edge.csv.gz
      member: ddi/raw/edge.csv.gz
      sha256: bcd88455c3846059499de91fd23ba269f3ef1484f4e7d5de31f6e1613ce7456f
      urls:
        - http://snap.stanford.edu/ogb/data/linkproppred/ddi.zip
    - name: raw/num-edge-list.csv.gz
      member: ddi/raw/num-edge-list.csv.gz
      sha256: 7ae9092451141fda1018727aa96f1a8aa06370538b8e4fdcdba422e153016c4f
      urls:
        - http://snap.stanford.edu/ogb/data/linkproppred/ddi.zip
    - name: raw/num-node-list.csv.gz
      member: ddi/raw/num-node-list.csv.gz
      sha256: 415392fc32ffc211b49c6adaa4ad4d02103df8000ea9ce44a6ae1c9940b863ba
      urls:
        - http://snap.stanford.edu/ogb/data/linkproppred/ddi.zip

ogbn_arxiv:
  loader: netspectra.data.formats.ogb_raw:load
  options: {file: arxiv.zip, split: time}
  nodes: 169343
  edges: 1157799
  classes: 40
  official_splits: 1
  attributes: 128
  evaluator: ogbn-arxiv
  credit: Hu et al. 2020 (OGB); Microsoft Academic Graph
  files:
    - name: arxiv.zip
      urls:
        - http://snap.stanford.edu/ogb/data/nodeproppred/arxiv.zip

ogbn_proteins:
  loader: netspectra.data.formats.ogb_raw:load
  options: {file: proteins.zip, split: species}
  nodes: 132534
  edges: 39561252
  classes: 112
  multilabel: true
  official_splits: 1
  evaluator: ogbn-proteins
  credit: Hu et al. 2020 (OGB); STRING
  files:
    - name: proteins.zip
      urls:
        - http://snap.stanford.edu/ogb/data/nodeproppred/proteins.zip

ogbn_mag:
  loader: netspectra.data.formats.ogb_raw:load_relation
  options: {file: mag.zip, split: time, node: paper, relation: cites}
  nodes: 736389
  edges: 5396336
  classes: 349
  official_splits: 1
  attributes: 128
  evaluator: ogbn-mag
  credit: Hu et al. 2020 (OGB); Microsoft Academic Graph
  files:
    - name: mag.zip
      urls:
        - http://snap.stanford.edu/ogb/data/nodeproppred/mag.zip

road_net_ca:
  loader: netspectra.data.formats.edge_list:load
  options: {edges: roadNet-CA.txt.gz, largest_component: true}
  nodes: 1957027
  edges: 2760388
  credit: Leskovec, Lang, Dasgupta, Mahoney 2009
  files:
    - name: roadNet-CA.txt.gz
      urls:
        - https://snap.stanford.edu/data/roadNet-CA.txt.gz
