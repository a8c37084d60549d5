# yaml-language-server: $schema=schema.json
# A round of eleven deliveries. Try objective: makespan.
problem: tsptw
input: tsptw-deliveries.txt
params:
  objective: travel_time
