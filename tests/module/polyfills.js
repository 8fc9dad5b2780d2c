// Node 20 lacks this, which every browser that runs Foundry has.
Map.groupBy ??= (all, keyOf) =>
  all.reduce((groups, one) => groups.set(keyOf(one), [...(groups.get(keyOf(one)) ?? []), one]), new Map());
