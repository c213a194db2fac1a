load_from:
  - python_module:
      module_name: fiex_pipeline.defs.definitions
      location_name: fiex
