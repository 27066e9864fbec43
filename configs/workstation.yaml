# Every held-out graph but OGB's three, on a small machine.
name: workstation
seeds: [0, 1, 2, 3, 4]

pretrain:
  netfm_sage:
    epochs: 10 # 2,000 steps, where the full study takes 20,000

transfer:
  datasets: [lastfm_asia, euro_road, airports_usa, email_eu_core, amazon_photo, polblogs, blogcatalog]
  trials: 4

partition:
  graphs:
    - {dataset: ca_grqc, k: 2}
    - {dataset: oregon_1, k: 5}
    - {dataset: soc_epinions1, k: 10}
    - {dataset: web_notredame, k: 20}

# These two are quick, so they keep the published ten runs and ten splits.
eigenspace: &ten
  seeds: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]
halfhop: *ten
