packages:
  - packages/*
  - apps/*
  - tooling/*

allowBuilds:
  esbuild: true
  koffi: true
  node: true
  webgpu: true
