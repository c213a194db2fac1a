"""Says which offers are one product. docs/matching.md tells how."""
