"""The review pages: five steps over one workspace."""
