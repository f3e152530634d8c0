"""The Naamah recipe: an encoder, fine-tuned to label whole words."""
