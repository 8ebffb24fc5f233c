segue.state.mainRunCount = (segue.state.mainRunCount or 0) + 1
