"""Trial battles for the quick battle page: measuring a draft, balancing it, or making one."""
