"""Models in the shapes and layouts of published ones, made with Kaldi's programs."""
