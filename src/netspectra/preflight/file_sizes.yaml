# The size in bytes of each catalog file of which a copy was measured. A .gz may differ in its compression.
cora:
  ind.cora.allx: 257305
  ind.cora.ally: 47959
  ind.cora.graph: 59847
  ind.cora.test.index: 5000
  ind.cora.tx: 148025
  ind.cora.ty: 28135
  ind.cora.y: 4054
citeseer:
  ind.citeseer.allx: 595021
  ind.citeseer.ally: 55623
  ind.citeseer.graph: 61987
  ind.citeseer.test.index: 5000
  ind.citeseer.tx: 260321
  ind.citeseer.ty: 24135
  ind.citeseer.y: 3014
pubmed:
  ind.pubmed.ally: 224739
  ind.pubmed.graph: 471808
  ind.pubmed.test.index: 6000
  ind.pubmed.tx: 405505
  ind.pubmed.ty: 12135
  ind.pubmed.y: 854
  ind.pubmed.allx: 7578384
lastfm_asia:
  edges.csv: 270443
  target.csv: 56482
twitch_en:
  edges.csv: 342164
  target.csv: 48782
euro_road:
  Euromap_edges.csv: 11300
power_grid:
  out.opsahl-powergrid: 76237
facebook_ego:
  facebook_combined.txt.gz: 223064
as733:
  as20000102.txt.gz: 39592
com_dblp:
  com-dblp.ungraph.txt.gz: 4135585
ppi:
  Homo_sapiens.mat: 1014752
blogcatalog:
  blogcatalog.mat: 1255783
coauthor_cs:
  coauthor_cs.npz: 2796277
amazon_photo:
  amazon_photo.npz: 1769253
polblogs:
  polblogs.npz: 165410
airports_usa:
  usa-airports.edgelist: 163188
  labels-usa-airports.txt: 9531
airports_europe:
  europe-airports.edgelist: 40007
  labels-europe-airports.txt: 2295
airports_brazil:
  brazil-airports.edgelist: 6047
  labels-brazil-airports.txt: 687
email_eu_core:
  email-Eu-core.txt.gz: 79754
  email-Eu-core-department-labels.txt.gz: 2663
disease_lp:
  disease_lp.edges.csv: 22152
  disease_lp.feats.npz: 227859
  disease_lp.labels.npy: 21448
ca_grqc:
  ca-GrQc.txt: 127443
oregon_1:
  Oregon-1.txt: 211595
soc_epinions1:
  soc-Epinions1.txt.gz: 1630437
web_notredame:
  web-NotreDame.txt.gz: 3708538
texas:
  texas.npz: 28586
wisconsin:
  wisconsin.npz: 41672
cornell:
  cornell.npz: 30515
actor:
  actor.npz: 252956
chameleon:
  chameleon.npz: 177840
squirrel:
  squirrel.npz: 704277
chameleon_filtered:
  chameleon_filtered.npz: 58924
squirrel_filtered:
  squirrel_filtered.npz: 208215
minesweeper:
  minesweeper.npz: 135045
