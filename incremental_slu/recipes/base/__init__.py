"""`./run_recipe.sh base`: the pretrained networks that every domain starts from."""
