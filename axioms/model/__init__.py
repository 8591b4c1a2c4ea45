"""Risk profiles, menus, choice correspondences and learning structures."""
