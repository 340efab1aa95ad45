"""`./run_recipe.sh encoder`: the sentence encoder that all domains share."""
