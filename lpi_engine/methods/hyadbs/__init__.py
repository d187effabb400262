"""LPI-HyADBS (Zhou et al. 2021): AdaBoost selects features for a blend of a DNN, XGBoost and a C-SVM."""
