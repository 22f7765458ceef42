"""From trajectories to a tuned model. See docs/training.md. Only `tuning`, `loss_plot` and `merging` need the extra."""
