# yaml-language-server: $schema=schema.json
# Six orders through a workshop's five machines. Try --report jobshop.html for a Gantt chart.
problem: jobshop
input: jobshop-workshop.txt
