"""What every estimator shares: its conventions, its labels and the checks on its arguments."""
