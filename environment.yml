# conda env create -f environment.yml && conda activate branchline && branchline
name: branchline
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - pip
  # Branchline itself, with the dependencies that pyproject.toml lists.
  - pip:
      - --editable .
