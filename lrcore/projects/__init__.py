"""Projects of every kind: the one place that knows both wings' documents."""
