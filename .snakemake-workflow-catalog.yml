usage:
  mandatory-flags:
    desc: The rules call the mtdisparity package. Install it beside Snakemake first, with `pip install .` in a clone.
    flags:
  software-stack-deployment:
    conda: true
    apptainer: false
    apptainer+conda: false
  report: true
