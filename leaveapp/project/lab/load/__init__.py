"""`manage.py benchmark_load`: the production size, each figure beside its baseline."""
