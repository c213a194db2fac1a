"""Files, archives, snapshots and `fiex.yaml`: where pages come from."""
