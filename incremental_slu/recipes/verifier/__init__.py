"""`./run_recipe.sh verifier`: the verification network that all domains share."""
