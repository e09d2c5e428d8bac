"""What several scenes share: shapes, masks and the depth map that they make, and exact trigonometry."""
