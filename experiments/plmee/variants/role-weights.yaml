# RF-IEF against equal weights, PLMEE(-)
rf-ief: {model.role_weights: rf-ief}
equal: {model.role_weights: equal}
