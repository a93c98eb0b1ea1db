export default {
  unknown: "Chuaigh rud éigin amú. Bain triail eile as.",
  offline: "Níl teacht ar an bhfreastalaí faoi láthair.",
  needs_server: "Tá an freastalaí de dhíth chuige sin, agus níl teacht air faoi láthair.",
  "needs_server.rules": "Ní féidir leis an mbrabhsálaí seo cluiche a dháileadh gan an freastalaí.",
  "unavailable.storage": "Níl spás sa bhrabhsálaí seo chun an cluiche a shábháil.",
  "needs_server.seed":
    "Tá an freastalaí de dhíth ar an síol sin. Dá uireasa, úsáid uimhir, nó litreacha gan síneadh fada agus fleiscíní.",
  bad_request: "Níorbh fhéidir leis an bhfreastalaí é sin a léamh.",
  "bad_request.empty": "Clóscríobh síol ar dtús: uimhir nó cúpla focal.",
  "bad_request.too_long": "Ní bhíonn níos mó ná 64 carachtar i síol.",
  "bad_request.character":
    "Is éard is síol ann ná slánuimhir, nó litreacha, digití agus fleiscíní.",
  "bad_request.pysol": "I ndiaidh pysol: tagann uimhir ó 1 ar aghaidh, suas le 20 digit.",
  unauthorized: "Ní aithníonn an freastalaí thú. Athlódáil an leathanach.",
  rate_limited: "Bhí an iomarca ansin in éineacht. Fan nóiméad agus bain triail eile as.",
  not_found: "Níorbh fhéidir é sin a aimsiú.",
  stale: "Bhí an cluiche tar éis bogadh ar aghaidh. Seo mar atá sé anois.",
  game_over: "Tá an cluiche seo thart.",
  forbidden: "Níl sé sin ceadaithe anseo.",
  illegal_move: "Níl an ghluaiseacht sin ceadaithe.",
  limit_reached: "Tá teorainn sroichte, mar sin ní féidir é sin a dhéanamh.",
  unavailable: "Tá an freastalaí gnóthach. Bain triail eile as i gceann nóiméid.",
};
