"""From trajectories to a tuned model. See docs/training.md.

Only `base_model`, `tuning`, `loss_plot` and `merging` import the training extra.
"""
