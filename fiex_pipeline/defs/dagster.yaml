telemetry:
  enabled: false
nux:
  enabled: false

# Runs on one database take turns by its lock file, so they need no queue.
run_coordinator:
  module: dagster.core.run_coordinator
  class: DefaultRunCoordinator

# Capturing stdout would start two more processes a run, and hide the progress bars.
compute_logs:
  module: dagster._core.storage.noop_compute_log_manager
  class: NoOpComputeLogManager

# The UI's log of a run keeps every event. This keeps the debug lines out of the terminal.
python_logs:
  python_log_level: INFO

retention:
  sensor:
    purge_after_days:
      skipped: 1
