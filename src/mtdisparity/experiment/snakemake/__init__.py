"""What the Snakefile and `mtdisparity run` ask of Snakemake, all through its public interface."""
