# An alternative to `make`'s venv that also brings Java. From the repository's root:
#   conda env create --file environment.yml && conda activate mtdisparity
name: mtdisparity
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.11
  - openjdk=17
  - pip>=26.2
  - pip:
      # The lock's hashes are still checked; the checkout itself has none.
      - --no-require-hashes
      - --requirement requirements.lock
      - --editable .
