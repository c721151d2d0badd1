"""Jupyter and Colab. Only this package imports IPython, and only once it runs under that."""
