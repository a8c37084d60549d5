# yaml-language-server: $schema=schema.json
# A model as CP-SAT's export_to_file writes it. docs/cp-sat.md shows how to run one of your own.
problem: cp-model
input: cp-model-oven.pb.txt
