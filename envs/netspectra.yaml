# The jobs' libraries under `--sdm conda`. Jobs import netspectra itself from where it was planned.
channels:
  - conda-forge
dependencies:
  - python=3.14
  - altair=6.*
  - filelock
  - jinja2
  - networkx=3.*
  - numba=0.68
  - numpy=2.*
  - ogb=1.3.6
  - optuna>=4
  - pandas>=3
  - platformdirs
  - pyarrow>=16
  - pydantic=2.*
  - pymetis
  - python-igraph>=1
  - pytorch>=2.14,<2.16
  - pytorch_geometric>=2.7
  - pyyaml=6.*
  - requests=2.*
  - safetensors
  - scikit-learn=1.*
  - scipy>=1.18
  - tenacity
  - urllib3>=2.2
  - vl-convert-python
