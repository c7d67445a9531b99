# The versions are in requirements.txt, and nowhere else.
name: ml-workbook
channels:
  - conda-forge
dependencies:
  - python>=3.11,<3.15  # 3.15 cannot read version 7.3 .mat files: see requirements.txt
  - pip
  - pip:
      - -r requirements.txt
      - -e .
