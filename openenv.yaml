spec_version: 1
name: layoutenv
version: 2.0.0
description: Tidy a perturbed poster or screen layout by moving, resizing and aligning its elements.
type: space
runtime: docker
port: 8000
tasks:
  - {id: easy, min_elements: 3, max_elements: 4, noise: 0.05, max_steps: 50, threshold: 0.1,
     show: [boxes, brief, defects, score]}
  - {id: medium, min_elements: 5, max_elements: 7, noise: 0.1, max_steps: 100, threshold: 0.2,
     show: [boxes, brief, defects, score]}
  - {id: hard, min_elements: 8, max_elements: 10, noise: 0.15, max_steps: 200, threshold: 0.32,
     show: [boxes, brief, defects, score]}
  - {id: repair, min_elements: 8, max_elements: 20, noise: 0.0, max_steps: 100, threshold: 0.01,
     show: [boxes]}
  - {id: compose, min_elements: 12, max_elements: 30, noise: 0.0, max_steps: 500, threshold: 0.32,
     show: [boxes, brief, defects, score]}
validation:
  # What one step can pay under the default rules. Under `--rules classic` it is 0 to 1.
  reward: {range: [-250.0, 250.0], floor_margin: 0.1}
  resources: {cpu: 1.0, memory_mb: 1024, disk_mb: 512, episode_timeout_s: 60.0}
  capabilities:
    verifier: {kind: reward_channel}
  types:
    tags: [layout, design]
  execution: {kind: openenv_ws, probe_path: deploy/openenv/probe.json}
