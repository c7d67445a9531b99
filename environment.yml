# The versions are in requirements.txt, and nowhere else.
name: ml-workbook
channels:
  - conda-forge
dependencies:
  - python>=3.11
  - pip
  - pip:
      - -r requirements.txt
      - -e .
